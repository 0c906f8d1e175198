import { at, distinct } from '../../base/collections.js';
import { headingsAbove } from '../../page/meaning/labels.js';
import { covers, type Span, spanOf } from '../../page/span.js';
import { HEADING_TAGS } from '../../page/tags.js';
import { textOfRun } from '../../page/text.js';
import { type PageNode, siblingElement } from '../../page/tree.js';
import { areNamedApart } from '../../structure/kinds.js';
import type { Hypothesis } from './hypothesis.js';
import type { Presumption } from './marks.js';

// As a rule, every record of the chosen list is wanted like the marked ones. These are the exceptions.

function opensSection({ first }: Span, before: Span | undefined): boolean {
  if (!before || first.parent !== before.first.parent) return true;
  const previous = siblingElement(first, -1);
  return previous !== undefined && HEADING_TAGS.has(previous.tag) && !covers(before, spanOf(previous));
}

/** The records that stand together: under one parent, with no heading between them. */
function sectionsOf(records: readonly Span[]): Span[][] {
  const sections: Span[][] = [];
  for (const [index, record] of records.entries()) {
    if (opensSection(record, records[index - 1])) sections.push([]);
    sections.at(-1)?.push(record);
  }
  return sections;
}

/** Whether some field is in none of these records, and in all the others. */
function aloneLackField(some: readonly Span[], { columns, aligned }: Hypothesis): boolean {
  return columns.some(
    ({ cells }) => cells.size === aligned.length - some.length && !some.some((one) => cells.has(one)),
  );
}

const headingOf = ({ first }: Span): string | undefined => headingsAbove(first, spanOf(first.page.root))[0];

/** `marked` are the records of the sections that hold examples. */
function isOtherList(section: readonly Span[], marked: readonly Span[], hypothesis: Hypothesis): boolean {
  const [own, start] = [at(section, 0), at(marked, 0)];
  // Stripes change the class from one record to the next. A box whose records all go by another name is another list.
  const isApart = ({ first }: Span): boolean =>
    marked.every((other) => first.parent !== other.first.parent && areNamedApart(first, other.first));
  if (section.every(isApart)) return true;
  if (!aloneLackField(section, hypothesis)) return false;
  const isPassedOver = own.first.order < start.first.order && headingOf(own) !== headingOf(start);
  const repeatsMarked = hypothesis.columns.some(({ cells }) => {
    const textsIn = (records: readonly Span[]): string[] =>
      distinct(records.flatMap((record) => cells.get(record) ?? []).map(({ first, last }) => textOfRun(first, last)));
    const [texts, known] = [textsIn(section), textsIn(marked)];
    return texts.length > 1 && texts.length === section.length && texts.every((text) => known.includes(text));
  });
  return isPassedOver || repeatsMarked;
}

/** A note at either end of the list lacks a field, and alone goes by another name. */
function isNote(record: Span, hypothesis: Hypothesis): boolean {
  const { records, aligned } = hypothesis;
  return (
    (record === records[0] || record === records.at(-1)) &&
    aloneLackField([record], hypothesis) &&
    aligned.every((other) => other === record || areNamedApart(record.first, other.first))
  );
}

function presumeRecord(record: Span, hypothesis: Hypothesis): Presumption {
  if (isNote(record, hypothesis)) return 'other';
  // One without any field gives no data, so a rule need neither take nor reject it.
  return hypothesis.columns.some(({ cells }) => cells.has(record)) ? 'instance' : 'unknown';
}

/** What each record of the chosen list is taken for, by its first node. */
export function presumeRecords(hypothesis: Hypothesis): Map<PageNode, Presumption> {
  const [shown, aligned] = [new Set(hypothesis.shown), new Set(hypothesis.aligned)];
  const isOpen = (record: Span): boolean => aligned.has(record) && !shown.has(record);
  const sections = sectionsOf(hypothesis.records);
  const marked = sections
    .filter((section) => section.some((record) => shown.has(record)))
    .flatMap((section) => section.filter((record) => aligned.has(record)));
  return new Map(
    sections.flatMap((section) => {
      const isOther = section.every(isOpen) && isOtherList(section, marked, hypothesis);
      return section.map((record): [PageNode, Presumption] => {
        if (isOther) return [record.first, 'other'];
        return [record.first, isOpen(record) ? presumeRecord(record, hypothesis) : 'instance'];
      });
    }),
  );
}
