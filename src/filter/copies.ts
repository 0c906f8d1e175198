import { at } from '../base/collections.js';
import { headingsAbove } from '../page/meaning/labels.js';
import { nameWords } from '../page/meaning/names.js';
import { type Span, spanOf } from '../page/span.js';
import { tagSet } from '../page/tags.js';
import { textOfRun } from '../page/text.js';
import { ancestors, commonAncestor, contains, type ElementNode } from '../page/tree.js';

const MOST_COPIES = 3;
const COPY_WORDS = tagSet('clone cloned desktop duplicate mobile phone print printable tablet');

const textIn = ({ first, last }: Span): string => textOfRun(first, last, true);
const holderOf = (items: readonly Span[]): ElementNode =>
  commonAncestor(at(items, 0).first, at(items, items.length - 1).last);

function isCopy(copy: readonly Span[], list: readonly Span[]): boolean {
  const [own, original] = [holderOf(copy), holderOf(list)];
  if (contains(own, original) || contains(original, own)) return false;
  if (!copy.every((item, index) => textIn(item) === textIn(at(list, index)))) return false;
  // Two days may have the same timetable, and then their headings differ.
  const [heading, otherHeading] = [copy, list].map(
    (items) => headingsAbove(at(items, 0).first, spanOf(own.page.root))[0],
  );
  const boxes = [own, original].flatMap((holder) => [holder, ...ancestors(holder)]);
  const isNamedCopy = (box: ElementNode): boolean =>
    contains(box, own) !== contains(box, original) && nameWords(box).some((word) => COPY_WORDS.has(word));
  return heading === otherHeading || boxes.some(isNamedCopy);
}

/** The boxes that only show the whole list again, for print or for phones. */
export function copiesIn(items: readonly Span[]): ElementNode[] {
  for (let copies = MOST_COPIES; copies > 1; copies--) {
    const length = items.length / copies;
    if (length < 2 || !Number.isInteger(length) || at(items, 0).first.parent === at(items, length).first.parent)
      continue;
    const parts = Array.from({ length: copies }, (_, index) => items.slice(index * length, (index + 1) * length));
    if (parts.slice(1).every((part) => isCopy(part, at(parts, 0)))) return parts.slice(1).map(holderOf);
  }
  return [];
}
