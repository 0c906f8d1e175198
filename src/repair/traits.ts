import { at, getOrAdd, memoised } from '../base/collections.js';
import { blocksOf } from '../filter/features/blocks.js';
import { isConcept } from '../filter/features/concepts.js';
import { compileFeature } from '../filter/features/features.js';
import { sameTextChain } from '../filter/search/text-index.js';
import { labelOf } from '../page/meaning/keys.js';
import { isInMargin } from '../page/meaning/margins.js';
import { nameWords } from '../page/meaning/names.js';
import { nodesHeldBy } from '../page/meaning/neighbours.js';
import { dataAt, dataKeys } from '../page/meaning/structured-data.js';
import { allNodesIn, type Span } from '../page/span.js';
import { HEADING_TAGS, tagSet } from '../page/tags.js';
import { textOf } from '../page/text.js';
import { attribute, closest, elementOf, isElement, type Page } from '../page/tree.js';
import { textKey } from '../text/spaces.js';
import { keywordsOf, wordsOf } from '../text/words.js';
import { type Cell, meanOf, sampleOf } from './cells.js';

/** Features with their weights. */
export type Bag = ReadonlyMap<string, number>;

const MOST_CHARACTERS_COMPARED = 600;
const LETTERS_OF_A_STEM = 6;
const MOST_ENDINGS = 8;
/** How much a word says about a value, by where it stands. Each level upward counts for `above` of the last. */
const NAME_WEIGHTS = { own: 1, column: 1, label: 0.8, stated: 1, heading: 0.6, inner: 0.5, above: 0.7 };
const LEVELS_NAMED = 4;
const CONCEPT_WEIGHT = 2;
const TELLING_ROLES = tagSet('main title');

export const stemsIn = (text: string): string[] => keywordsOf(text).map((word) => word.slice(0, LETTERS_OF_A_STEM));

function bagOf(entries: Iterable<readonly [string, number]>): Bag {
  const bag = new Map<string, number>();
  for (const [feature, weight] of entries) bag.set(feature, Math.max(weight, bag.get(feature) ?? 0));
  return bag;
}

const weighted = (features: readonly string[], weight = 1): [string, number][] =>
  features.map((feature) => [feature, weight]);

const lengthOf = memoised((bag: Bag): number => Math.hypot(...bag.values()));

export function cosine(a: Bag, b: Bag): number {
  if (a.size > b.size) return cosine(b, a);
  let product = 0;
  for (const [feature, weight] of a) product += weight * (b.get(feature) ?? 0);
  return product && product / (lengthOf(a) * lengthOf(b));
}

/** The keys under which the page states each text for machines. */
const statedKeys = memoised((page: Page): Map<string, string[]> => {
  const keys = new Map<string, string[]>();
  for (const key of dataKeys(page)) {
    for (const { text } of dataAt(page, key)) getOrAdd(keys, textKey(text), () => []).push(key);
  }
  return keys;
});

export const isCellInMargin = ({ first, scope }: Cell): boolean => isInMargin(blocksOf(first, scope).flat());

export const tokensOf = memoised(
  ({ text }: Cell): ReadonlySet<string> => new Set(wordsOf(text.slice(0, MOST_CHARACTERS_COMPARED).normalize('NFKC'))),
);

/** A link to a place on a page comes and goes with the theme, so its fragment is left out. */
const addressesIn = memoised((span: Span): string => {
  const links = span.first.parent ? allNodesIn(span).filter(({ tag }) => tag === 'a') : [];
  return links.flatMap((link) => wordsOf(attribute(elementOf(link), 'href')?.split('#')[0] ?? '')).join('');
});

/**
 * The share of the cells that a link in their record spells out, as a slug does a title and a host a firm. Nothing if
 * the records have no links.
 */
export function shareInAddresses(cells: readonly Cell[]): number | undefined {
  const linked = sampleOf(cells).filter(({ scope }) => addressesIn(scope));
  const isSpelledOut = (cell: Cell): boolean => {
    const words = [...tokensOf(cell)].filter((word) => /\p{L}{4}/u.test(word));
    return (
      words.length > 0 && words.filter((word) => addressesIn(cell.scope).includes(word)).length * 3 >= words.length
    );
  };
  return linked.length ? meanOf(linked, isSpelledOut) : undefined;
}

/** What a cell says and where it stands, in aspects that a redesign changes independently. */
const ASPECTS = {
  /** The words of its text. */
  words: (cell: Cell): Bag => bagOf(weighted([...tokensOf(cell)].filter((token) => /\p{L}/u.test(token)))),

  /** How its words end, which new values of one kind have in common: "Designer" and "Manager". */
  endings: (cell: Cell): Bag =>
    bagOf(weighted([...tokensOf(cell)].slice(0, MOST_ENDINGS).flatMap((word) => /(?<=..)\p{L}{2}$/u.exec(word) ?? []))),

  /** Its kinds of character, in order. */
  form({ text }: Cell): Bag {
    const outline = text
      .slice(0, MOST_CHARACTERS_COMPARED)
      .replace(/\p{L}+/gu, (word) => (/^\p{Lu}/u.test(word) ? 'A' : 'a'))
      .replace(/\p{N}+/gu, (digits) => (digits.length > 3 ? '8' : '9'))
      .replace(/\s/g, '');
    const marks = [...`^${outline}$`];
    const concepts = (['date', 'currency', 'number'] as const).filter((concept) => isConcept(text, concept));
    return bagOf([
      ...weighted([...outline]),
      ...weighted(marks.slice(1).map((mark, index) => marks[index] + mark)),
      ...weighted(concepts, CONCEPT_WEIGHT),
    ]);
  },

  /** What the page calls it: classes, labels, headers, and the keys of structured data. */
  names({ first, scope, text }: Cell): Bag {
    const context = (feature: 'column' | 'label' | 'heading'): [string, number][] =>
      weighted(stemsIn(compileFeature(feature)(first, scope)[0] ?? ''), NAME_WEIGHTS[feature]);
    const chain = sameTextChain(first).filter(({ order }) => order >= scope.first.order);
    const above = blocksOf(chain.at(-1) ?? first, scope, LEVELS_NAMED).flatMap((block, level) =>
      weighted(stemsIn(block.flatMap(nameWords).join(' ')), NAME_WEIGHTS.above ** level),
    );
    const inner = nodesHeldBy(first).filter(isElement).slice(0, LEVELS_NAMED);
    const stated = statedKeys(first.page).get(textKey(text)) ?? [];
    const shown = textOf(first);
    // A link's own text names its address, and the rest of a text names the part that is cut out of it.
    const around = shown.length - text.length < 40 ? shown.replace(text, ' ') : '';
    return bagOf([
      ...weighted(stemsIn(chain.filter(isElement).flatMap(nameWords).join(' ')), NAME_WEIGHTS.own),
      ...above,
      ...weighted(stemsIn(inner.flatMap(nameWords).join(' ')), NAME_WEIGHTS.inner),
      ...weighted(stemsIn(stated.map((key) => key.replace(/^\w+\.|^<meta/, '')).join(' ')), NAME_WEIGHTS.stated),
      ...weighted(stemsIn(around), NAME_WEIGHTS.label),
      ...(['column', 'label', 'heading'] as const).flatMap(context),
    ]);
  },

  /** The words of its label or its column's header. */
  label: ({ first, scope }: Cell): Bag =>
    bagOf(weighted(stemsIn(labelOf(first, scope) ?? compileFeature('column')(first, scope)[0] ?? ''))),

  /** The keys under which the page states its text for machines. */
  stated: ({ first, text }: Cell): Bag => bagOf(weighted(statedKeys(first.page).get(textKey(text)) ?? [])),

  /** The part that it plays on the page. */
  role({ first, text }: Cell): Bag {
    const heading = closest(first, ({ tag }) => HEADING_TAGS.has(tag));
    const [title] = dataAt(first.page, '<title>');
    const roles = {
      heading,
      main: heading?.tag === 'h1',
      title: text.length > 8 && title?.text.includes(text),
      link: closest(first, ({ tag }) => tag === 'a') ?? nodesHeldBy(first).some(({ tag }) => tag === 'a'),
      [elementOf(first).tag]: true,
      any: true,
    };
    return bagOf(
      Object.keys(roles).flatMap((role) => (roles[role] ? [[role, TELLING_ROLES.has(role) ? 2 : 1] as const] : [])),
    );
  },
};

type Aspect = keyof typeof ASPECTS;

const bagsOf = Object.fromEntries(
  Object.entries(ASPECTS).map(([name, read]) => [name, memoised(read)]),
) as typeof ASPECTS;

/** The mean of the cells' bags, in which what they share stands out. */
export function bagIn(cells: readonly Cell[], aspect: Aspect): Bag {
  if (cells.length === 1) return bagsOf[aspect](at(cells, 0));
  const sample = sampleOf(cells);
  const bag = new Map<string, number>();
  for (const cell of sample) {
    for (const [feature, weight] of bagsOf[aspect](cell))
      bag.set(feature, (bag.get(feature) ?? 0) + weight / sample.length);
  }
  return bag;
}
