import { factOf, keyBefore } from '../../../page/meaning/keys.js';
import { isKey, LONGEST_LABEL } from '../../../page/meaning/labels.js';
import { neighbourText, wordedTexts } from '../../../page/meaning/neighbours.js';
import { rowOf } from '../../../page/meaning/tables.js';
import { type Span, spanOf } from '../../../page/span.js';
import { textOf } from '../../../page/text.js';
import { ancestors, childElements, closest, contains, type Page, type TextNode } from '../../../page/tree.js';
import { isHidden } from '../../../page/visibility.js';
import type { Cell } from '../../../structure/columns.js';
import { collapseSpaces } from '../../../text/spaces.js';
import { amountIn } from '../measures.js';
import { isAside } from './surroundings.js';

const LONGEST_VALUE = 160;
const MOST_LABEL_WORDS = 4;

interface Fact {
  label: string;
  cell: Cell;
}

/** The largest element around a text that holds neither its label nor another one. */
function valueAround(text: TextNode, label: TextNode): Span {
  const holdsLabel = ({ order, last, page }: Span['first']): boolean =>
    page.nodes.slice(order, last + 1).some((node) => node !== text && node.isText && isKey(node));
  const boxes = ancestors(text).filter((box) => !contains(box, label) && box.last - box.order < LONGEST_VALUE);
  return spanOf(boxes.findLast((box) => !holdsLabel(box)) ?? text);
}

function factAt(text: TextNode): Fact | undefined {
  const [, label, value] = /^([^:：\d]{2,40})[:：]\s(.+)$/.exec(collapseSpaces(text.data)) ?? [];
  const whole = spanOf(text.page.root);
  const before = neighbourText(text, whole, -1);
  const row = rowOf(text);
  const isPair = !row || childElements(row).length <= 2 || (before && /[:：]\s*$/.test(before.data));
  const written = before && isPair && !isKey(text) && (keyBefore(text) ?? factOf(text, whole)?.written);
  if (written && !closest(before, ({ tag }) => /^(a|button|h\d)$/.test(tag))) {
    const span = valueAround(text, before);
    return { label: written, cell: { ...span, text: textOf(span.first) } };
  }
  const isLine = amountIn(spanOf(text.parent), 'texts') === 1 && !closest(text, ({ tag }) => /^(a|h\d)$/.test(tag));
  return label && value && isLine ? { label, cell: { ...spanOf(text), text: value } } : undefined;
}

/** The labelled values of a page about one thing, in page order. A label that stands twice belongs to some list. */
export function factsOn(page: Page): Fact[] {
  const facts = wordedTexts(page).flatMap((text) => {
    const fact = !isHidden(text) && !isAside(text) && factAt(text);
    const isShort =
      fact &&
      fact.cell.text.length <= LONGEST_VALUE &&
      fact.label.length <= LONGEST_LABEL &&
      fact.label.split(' ').length <= MOST_LABEL_WORDS;
    return isShort && !amountIn(fact.cell, 'inputs') && !closest(text, ({ tag }) => tag === 'button') ? fact : [];
  });
  return facts.filter(
    (fact) =>
      facts.find(({ label }) => label === fact.label) === fact &&
      facts.every(({ label, cell }) => label !== fact.label || cell.text === fact.cell.text),
  );
}
