import { at, countBefore } from '../../base/collections.js';
import { collapseSpaces } from '../../text/spaces.js';
import { perPage, perText } from '../derived.js';
import type { Span } from '../span.js';
import { HEADING_TAGS, tagSet } from '../tags.js';
import { textOf } from '../text.js';
import type { ElementNode, Page, PageNode, TextNode } from '../tree.js';
import { isHidden } from '../visibility.js';
import { MOST_NODES_HELD, neighbourText, nodesHeldBy } from './neighbours.js';

export const LONGEST_LABEL = 40;
const WORDS_OF_A_LONG_LABEL = 3;
const LABEL_TAGS = tagSet('b caption dt h2 h3 h4 h5 h6 label legend strong summary th');

/** A text as evidence: without case, outer punctuation, particular numbers or a plural. */
export function asLabel(text: string): string {
  const bare = /[\p{L}\p{N}](?:.*[\p{L}\p{N})])?/su.exec(collapseSpaces(text))?.[0] ?? '';
  return bare
    .toLowerCase()
    .replace(/\d+(?:[.,]\d+)*/g, '#')
    .replace(/\(s\)$|(?<=[a-z]{2}[a-rt-z])s$/, '');
}

/** A short text, or the few words of a long one that stand next to the node. */
function nearEnd(direction: 1 | -1): (text: TextNode | undefined) => string | undefined {
  const read = perText((end): string => {
    const label = asLabel(end);
    if (label.length <= LONGEST_LABEL) return label;
    const words = label.split(' ');
    return `… ${(direction < 0 ? words.slice(-WORDS_OF_A_LONG_LABEL) : words.slice(0, WORDS_OF_A_LONG_LABEL)).join(' ')}`;
  });
  return (text) => text && read(direction < 0 ? text.data.trimEnd().slice(-200) : text.data.trimStart().slice(0, 200));
}

const [endOf, startOf] = [nearEnd(-1), nearEnd(1)];

export function textBefore(node: PageNode, scope: Span): string | undefined {
  return endOf(neighbourText(node, scope, -1));
}

export function textAfter(node: PageNode, scope: Span): string | undefined {
  return startOf(neighbourText(node, scope, 1));
}

/** Whether a text is set as a label: short, and bold, a header or closed by a colon. */
export function isSetAsLabel({ data, parent }: TextNode): boolean {
  const text = data.trim();
  if (text.length > LONGEST_LABEL) return false;
  return /[:：]$/.test(text) || LABEL_TAGS.has(parent.tag) || LABEL_TAGS.has(parent.parent?.tag ?? '');
}

/** Whether a text surely names what follows it: a term, a row's header, or closed by a colon. */
export function isKey(text: TextNode): boolean {
  const isHeader = [text.parent, text.parent.parent].some((element) => element?.tag === 'dt' || element?.tag === 'th');
  return isSetAsLabel(text) && (isHeader || /[:：]$/.test(text.data.trim()));
}

/** The label that the node stands under, even when other values stand between: `Genre:` for each genre. */
export function leadOf(node: PageNode, scope: Span): string | undefined {
  return endOf(neighbourText(node, scope, -1, isSetAsLabel));
}

interface Section {
  heading: ElementNode;
  /** The headings in force, nearest first. */
  titles: string[];
}

const sectionsOf = perPage((page: Page): Section[] => {
  let open: { tag: string; title: string }[] = [];
  return page.elements
    .filter((element) => HEADING_TAGS.has(element.tag) && !isHidden(element))
    .map((heading) => {
      // The main heading names the page's subject, which changes from page to page.
      const title = heading.tag === 'h1' ? '' : asLabel(textOf(heading));
      open = [{ tag: heading.tag, title }, ...open.filter(({ tag }) => tag < heading.tag)];
      return { heading, titles: open.map(({ title }) => title) };
    });
});

/** The headings that the node stands under, nearest first. */
export function headingsAbove(node: PageNode, scope: Span): string[] {
  const sections = sectionsOf(node.page);
  const section = sections[countBefore(sections.length, (index) => at(sections, index).heading.last < node.order) - 1];
  if (!section || section.heading.order < scope.first.order) return [];
  return section.titles.filter((title) => title && title.length <= LONGEST_LABEL);
}

/** The short texts in an element, such as the word that marks an advert. */
export function labelsHeldBy(node: PageNode): string[] {
  if (node.last - node.order > MOST_NODES_HELD) return [];
  const labels: string[] = [];
  for (const inner of nodesHeldBy(node)) {
    const text = inner.isText ? inner.data.trim() : '';
    const label = text && text.length <= LONGEST_LABEL && !isHidden(inner) ? asLabel(text) : '';
    if (label) labels.push(label);
  }
  return labels;
}
