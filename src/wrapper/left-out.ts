import { at, distinct } from '../base/collections.js';
import { quote } from '../base/wording.js';
import { isTaken } from '../filter/tally.js';
import { isHeaderRow } from '../page/meaning/header-rows.js';
import type { Span } from '../page/span.js';
import { textOf, textOfRun } from '../page/text.js';
import type { PageNode } from '../page/tree.js';
import { isHidden } from '../page/visibility.js';
import { listsAround, recordAround } from '../structure/lists.js';
import { HAS_WORD } from '../text/words.js';
import type { Match } from './match.js';
import type { Pattern } from './patterns.js';

/** Whether a person has said that some records are not wanted. */
function isSelective({ definition: { rule, negatives, examples }, children }: Pattern): boolean {
  return Boolean(rule || negatives?.length || examples?.some(({ all }) => all)) || children.some(isSelective);
}

/** The records that stand in one list with those that were taken, and were not. */
export function recordsLeftOut({ pattern, found, tallies }: Match): Span[] {
  if (!pattern.isRecord || !pattern.many || !found.length) return [];
  const { first } = at(found, 0);
  const parents = distinct(found.map((record) => record.first.parent));
  const isLeft = (node: PageNode): boolean =>
    node.tag === first.tag && recordAround(found, node) < 0 && !isHidden(node) && !isHeaderRow(node);
  // Finding a page's lists is dear, and on most pages nothing stands between the records.
  const left = new Set(parents.flatMap((parent) => parent?.children.filter(isLeft) ?? []));
  // One that was taken and has no field is a header, if it comes first.
  for (const tally of tallies) if (isTaken(tally) && tally.first.order < first.order) left.delete(tally.first);
  if (!left.size || isSelective(pattern)) return [];
  const starts = new Set(found.map((record) => record.first));
  const list = listsAround(first).find(
    ({ records }) => records.filter((record) => starts.has(record.first)).length * 2 > starts.size,
  );
  return list?.records.filter((record) => left.has(record.first) && HAS_WORD.test(textOf(record.first))) ?? [];
}

export function leftOut({ first, last }: Span): { code: string; message: string; candidate: string } {
  const candidate = textOfRun(first, last);
  return { code: 'left-out', message: `${quote(candidate)} stands in the list, and was not taken.`, candidate };
}
