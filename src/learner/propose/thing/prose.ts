import { at } from '../../../base/collections.js';
import type { Span } from '../../../page/span.js';
import { tagSet } from '../../../page/tags.js';
import { textOf } from '../../../page/text.js';
import { childElements, elementOf } from '../../../page/tree.js';
import { isHidden } from '../../../page/visibility.js';
import { align, innerListOf, type Slot } from '../../../structure/align.js';
import type { Cell } from '../../../structure/columns.js';
import { kindClasses } from '../../../structure/kinds.js';

const PROSE_TAGS = tagSet('blockquote br h2 h3 h4 h5 h6 hr ol p pre ul');
const SENTENCE_END = /\p{Sentence_Terminal}["'”’)]?$/u;

/** A box that holds only plain paragraphs and the like, and on some page several with sentences. */
function isProse({ isText, fillings }: Slot): boolean {
  const contents = isText
    ? []
    : fillings.map(({ first }) => childElements(elementOf(first)).filter((block) => !isHidden(block)));
  return (
    contents.flat().every((block) => PROSE_TAGS.has(block.tag) && (block.tag !== 'p' || !kindClasses(block).length)) &&
    contents.some((blocks) => blocks.filter((block) => SENTENCE_END.test(textOf(block))).length > 1)
  );
}

/** The running texts of like pages, with a cell for each page. The next page has more paragraphs, so they are one value. */
export function proseOn(bodies: readonly Span[]): Cell[][][] {
  return align(bodies)
    .slots.filter((slot) => !innerListOf(slot) && isProse(slot))
    .map(({ fillings }) => {
      const cells = bodies.map((): Cell[] => []);
      for (const { record, ...span } of fillings) at(cells, record).push({ ...span, text: textOf(span.first) });
      return cells.map((own) => own.filter(({ text }) => text));
    });
}
