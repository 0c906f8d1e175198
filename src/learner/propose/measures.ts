import { at, maxBy } from '../../base/collections.js';
import { perNode, perPage } from '../../page/derived.js';
import { MARGIN_NAMES } from '../../page/meaning/margins.js';
import { nameWords } from '../../page/meaning/names.js';
import { metaOf, titleOf } from '../../page/meaning/structured-data.js';
import { type Span, spanOf } from '../../page/span.js';
import { CODE_TAGS, HEADING_TAGS, tagSet } from '../../page/tags.js';
import { textOf } from '../../page/text.js';
import { attribute, contains, type ElementNode, elementOf, type Page, type PageNode } from '../../page/tree.js';
import { isHidden, isRemoved } from '../../page/visibility.js';
import { textKey } from '../../text/spaces.js';
import { HAS_WORD } from '../../text/words.js';

const MEASURES = ['letters', 'linkLetters', 'texts', 'figures', 'links', 'images', 'headings', 'inputs'] as const;
type Measure = (typeof MEASURES)[number];

const FRAME_TAGS = tagSet('aside footer header nav select');
const { navigation, sidebar, footer, related } = MARGIN_NAMES;
const FRAME_WORDS = tagSet(`${navigation} ${sidebar} ${footer} ${related} navbar submenu megamenu dropdown header
  facet filter widget recommended recommendation similar popular carousel slider cookie`);
const FRAME_ROLES = tagSet('navigation banner contentinfo complementary menu menubar dialog');
/** A box with more of the page's text is the page, whatever its name: `with-sidebar`. */
const MOST_SHARE_OF_A_FRAME = 0.7;

/** The hidden tables with headers of a page that shows none. A script shows them once it has made them sortable. */
export const waitingTablesOn = perPage(({ elements }: Page): ElementNode[] => {
  const tables = elements.flatMap(({ tag, parent }) => (tag === 'thead' && parent) || []);
  return tables.every(isRemoved) ? tables : [];
});

/** Whether a node is shown, or may soon be. */
export const isWeighed = (node: PageNode): boolean =>
  !isHidden(node) ||
  (!CODE_TAGS.has(elementOf(node).tag) && waitingTablesOn(node.page).some((table) => contains(table, node)));

/** Running totals in page order, so that any span is measured by one subtraction. */
const totalsOf = perPage(({ nodes }: Page): Record<Measure, Uint32Array> => {
  const totals = Object.fromEntries(MEASURES.map((name) => [name, new Uint32Array(nodes.length + 1)]));
  const { letters, linkLetters, texts, figures, links, images, headings, inputs } = totals as Record<
    Measure,
    Uint32Array
  >;
  let linkEnd = -1;
  for (const node of nodes) {
    const place = node.order + 1;
    if (!isWeighed(node)) continue;
    if (node.isText) {
      if (!HAS_WORD.test(node.data)) continue;
      letters[place] = node.data.replace(/\s+/g, '').length;
      if (node.order <= linkEnd) linkLetters[place] = at(letters, place);
      texts[place] = 1;
      figures[place] = Number(/\d/.test(node.data));
    } else if (node.tag === 'a') {
      if (attribute(node, 'href') !== undefined) [links[place], linkEnd] = [1, node.last];
    } else if (node.tag === 'img') images[place] = 1;
    else if (HEADING_TAGS.has(node.tag)) headings[place] = 1;
    else if (/^(input|select|option|textarea)$/.test(node.tag)) inputs[place] = 1;
  }
  for (const total of Object.values(totals))
    for (let i = 1; i < total.length; i++) total[i] = at(total, i) + at(total, i - 1);
  return totals as Record<Measure, Uint32Array>;
});

/** How much of something a span shows. `figures` are the texts that have a digit. */
export function amountIn({ first, last }: Pick<Span, 'first' | 'last'>, measure: Measure): number {
  const total = totalsOf(first.page)[measure];
  return at(total, last.last + 1) - at(total, first.order);
}

export function lettersOn(page: Page, before = page.nodes.length): number {
  return at(totalsOf(page).letters, before);
}

export function isFrame(element: ElementNode): boolean {
  if (FRAME_TAGS.has(element.tag) || FRAME_ROLES.has(attribute(element, 'role') ?? '')) return true;
  const share = amountIn(spanOf(element), 'letters') / lettersOn(element.page);
  return share < MOST_SHARE_OF_A_FRAME && nameWords(element).some((word) => FRAME_WORDS.has(word));
}

/** Whether an element lies, at any depth, in the menus, filters and teasers around the page's subject. */
export const isInFrame: (element: ElementNode) => boolean = perNode(
  (element: ElementNode) => element.parent !== undefined && (isInFrame(element.parent) || isFrame(element)),
);

const ownTotalsOf = perPage((page: Page): Uint32Array => {
  const totals = new Uint32Array(page.nodes.length + 1);
  for (const node of page.nodes) {
    const letters = node.isText ? amountIn(spanOf(node), 'letters') : 0;
    totals[node.order + 1] = at(totals, node.order) + (letters && !isInFrame(elementOf(node)) ? letters : 0);
  }
  return totals;
});

/** The letters that a span shows outside the page's frame. */
export function ownLettersIn({ first, last }: Span): number {
  const totals = ownTotalsOf(first.page);
  return at(totals, last.last + 1) - at(totals, first.order);
}

/** The heading that names the page's subject. The first `<h1>` is often the site's logo. */
export function mainHeadingOf(page: Page): ElementNode | undefined {
  const titles = [metaOf(page, 'og:title'), titleOf(page)].map((title) => textKey(title ?? '').toLowerCase());
  const headings = page.elements.filter((element) => /^h[12]$/.test(element.tag) && textOf(element));
  const merit = (heading: ElementNode): number => {
    const key = textKey(textOf(heading)).toLowerCase();
    const shareOfTitle = Math.max(...titles.map((title) => (title.includes(key) ? key.length / title.length : 0)));
    const isLinked = amountIn(spanOf(heading), 'linkLetters') > 0;
    return Number(heading.tag === 'h1') + 2 * shareOfTitle - 0.7 * Number(isLinked);
  };
  const best = maxBy(headings, merit);
  return best && (best.tag === 'h1' || merit(best) > 0.6) ? best : undefined;
}

/** How many texts stand between two nodes. */
export function textsBetween(a: PageNode, b: PageNode): number {
  const { texts } = totalsOf(a.page);
  const [early, late] = a.order < b.order ? [a, b] : [b, a];
  return Math.max(0, at(texts, late.order) - at(texts, early.last + 1));
}
