import { at, distinct, groupBy } from '../../base/collections.js';
import { headingsAbove } from '../../page/meaning/labels.js';
import { covers, type Span, spanOf } from '../../page/span.js';
import { textOfRun } from '../../page/text.js';
import type { PageNode } from '../../page/tree.js';
import { siblingElement } from '../../page/tree.js';
import { areNamedApart } from '../../structure/kinds.js';
import type { Hypothesis } from './hypothesis.js';
import type { Presumption } from './marks.js';

const textIn = ({ first, last }: Span): string => textOfRun(first, last);

/** The records that stand together: under one parent, with no heading between them. */
function sectionsOf(records: readonly Span[]): Span[][] {
  let section = 0;
  const opensSection = ({ first }: Span, before: Span | undefined): boolean => {
    const previous = siblingElement(first, -1);
    if (!before || first.parent !== before.first.parent) return true;
    return previous !== undefined && /^h[1-6]$/.test(previous.tag) && !covers(before, spanOf(previous));
  };
  const numbered = groupBy(
    records.keys(),
    (index) => (section += Number(opensSection(at(records, index), records[index - 1]))),
  );
  return [...numbered.values()].map((indexes) => indexes.map((index) => at(records, index)));
}

/** What each record of the chosen list is taken for, by its first node. As a rule, it is wanted like the marked ones. */
export function presumeRecords({ records, shown, aligned, columns }: Hypothesis): Map<PageNode, Presumption> {
  const [isShown, isAligned] = [new Set(shown), new Set(aligned)];
  const sections = sectionsOf(records);
  const marked = sections.filter((section) => section.some((record) => isShown.has(record)));
  const known = marked.flat().filter((record) => isAligned.has(record));
  const essential = columns.filter(({ cells }) => known.every((record) => cells.has(record)));
  const namesIn = (section: readonly Span[]): string[] =>
    distinct(section.flatMap((record) => essential[0]?.cells.get(record) ?? []).map(textIn));
  const names = new Set(namesIn(known));
  const start = at(known, 0).first;
  const headingOf = (node: PageNode): string | undefined => headingsAbove(node, spanOf(node.page.root))[0];

  const isElsewhere = (section: readonly Span[]): boolean =>
    known.every(({ first }) => first.parent !== at(section, 0).first.parent);
  const isOtherSection = (section: readonly Span[]): boolean => {
    if (!section.every((record) => isAligned.has(record) && !isShown.has(record))) return false;
    // Stripes change the class from one record to the next. A box whose records all go by another name is another list.
    if (
      section.every(({ first }) => known.every((record) => areNamedApart(first, record.first))) &&
      isElsewhere(section)
    )
      return true;
    if (essential.every(({ cells }) => section.some((record) => cells.has(record)))) return false;
    // It lacks a field, and either the person has passed over it or it speaks of the same things again.
    const own = namesIn(section);
    const { first } = at(section, 0);
    const isPassedOver = first.order < start.order && headingOf(first) !== headingOf(start);
    return isPassedOver || (own.length > 1 && own.every((name) => names.has(name)));
  };
  const presume = (record: Span): Presumption => {
    if (!isAligned.has(record) || isShown.has(record)) return 'instance';
    const held = columns.filter(({ cells }) => cells.has(record));
    // A note at either end of the list lacks a field that all the records have, and alone goes by another name.
    const isAtEnd = record === records[0] || record === records.at(-1);
    const isNote =
      isAtEnd &&
      columns.some(({ cells }) => !cells.has(record) && cells.size === aligned.length - 1) &&
      aligned.every((other) => other === record || areNamedApart(record.first, other.first));
    if (isNote) return 'other';
    // One without any field is a subheading if it has words, where the examples have numbers.
    if (held.length) return 'instance';
    return columns.some(({ slot }) => slot?.fillings.some((cell) => aligned[cell.record] === record)) &&
      columns.length > 2
      ? 'other'
      : 'unknown';
  };
  return new Map(
    sections.flatMap((section) => {
      const isOther = isOtherSection(section);
      return section.map((record): [PageNode, Presumption] => [record.first, isOther ? 'other' : presume(record)]);
    }),
  );
}
