import { at, distinct, mean } from '../../../base/collections.js';
import { asLabel } from '../../../page/meaning/labels.js';
import { nameWords } from '../../../page/meaning/names.js';
import type { Span } from '../../../page/span.js';
import { elementOf } from '../../../page/tree.js';
import { type Column, columnsOf } from '../../../structure/columns.js';
import { startsWithPhrase } from '../../../text/phrases.js';
import { takeName } from '../naming.js';
import type { Proposal } from '../proposal.js';
import { sureType } from '../types.js';
import { isLinkOf, namesFor, recordName, titleAmong } from './column-names.js';
import { fillOf, isHeaded, isWithin, leadsSomewhere, mostly, ownColumnsOf, textsOf } from './columns.js';
import { inParts } from './parts.js';
import { nameBesidePrice, withOnePrice } from './sale-prices.js';
import { withoutStrays } from './strays.js';

/** More would make wrapper.yaml too long to read. JSON and tables with headers are taken whole. */
const MOST_FIELDS = 12;
const MOST_INNER_FIELDS = 4;
const LEAST_FILL = 0.12;
const USUAL_FILL = 0.75;
/** "Add to cart" gives way to "Sold out" or "Choose a size". */
const MOST_BUTTON_TEXTS = 3;

/** A text that some records have and others lack, such as "Sold out", tells them apart. A label does not. */
function isBadge(column: Column, all: readonly Column[]): boolean {
  const text = at(textsOf(column), 0);
  // "Reduced from" and "to" come and go with the price that they frame.
  const frames = (side: number): boolean => {
    const other = all[all.indexOf(column) + side];
    return other?.kind === 'text' && column.cells.every((own, index) => own.length === at(other.cells, index).length);
  };
  const isLabel =
    /[:：]$/.test(text) ||
    all.some((other) => other !== column && other.slot.label === asLabel(text)) ||
    (!/\d/.test(text) && [-1, 1].some(frames));
  const isControl = isWithin(column, (tag) => /^(a|button|th|dt|label|h\d)$/.test(tag));
  return column.kind === 'text' && !column.list && fillOf(column) < 0.9 && !isLabel && !isControl;
}

function saysSomething(column: Column, all: readonly Column[]): boolean {
  const texts = textsOf(column);
  const kinds = distinct(texts).length;
  if (column.kind !== 'text') {
    const areAddresses = mean(column.cells.flat().map((cell) => Number(leadsSomewhere(cell)))) >= USUAL_FILL;
    const isVaried = kinds > 1 && (column.kind === 'link' || kinds * 3 > texts.length || kinds > 4);
    return isVaried && areAddresses && fillOf(column) >= 2 * LEAST_FILL;
  }
  const areLabels = kinds * 3 < texts.length && mostly(column, (text) => /[:：]$/.test(text));
  if (!isHeaded(column) && (fillOf(column) < LEAST_FILL || areLabels)) return false;
  if (kinds <= MOST_BUTTON_TEXTS && mostly(column, (text) => startsWithPhrase(text, 'buy'))) return false;
  return kinds > 1 || isBadge(column, all);
}

/** Whether a column only says again what another does, as a picture's link does. */
function repeats(column: Column, other: Column): boolean {
  const pairs = column.cells.map((own, index) =>
    [own, at(other.cells, index)].map((cells) => cells.map(({ text }) => text).join()),
  );
  return !(isHeaded(column) && column.kind === 'text') && pairs.every(([own, its]) => !own || own === its);
}

/** How much a person would miss the column. */
function worthOf(column: Column, title: Column | undefined): number {
  const texts = textsOf(column);
  const named = column.name && column.name.source !== 'class' ? 1 : 0;
  const isMain = column === title || (column.kind === 'link' && isLinkOf(column, title));
  const kind = column.kind === 'link' ? -1 : 0;
  return 5 * Number(isMain) + 2 * fillOf(column) + named + kind + distinct(texts).length / texts.length / 2;
}

/** Most tags of a list are one text. The few that are drawn in pieces are then read whole, and not lost. */
function asWholeItems(list: Column, fields: Proposal[]): Proposal[] {
  const cells = list.cells.map((own) => own.filter(({ text }) => text));
  const usual = fields.find(
    (field) =>
      field.cells.flat().length * 2 > cells.flat().length &&
      field.cells.every((own, index) => own.every(({ text }) => at(cells, index).some((item) => item.text === text))),
  );
  const isShort = usual && !usual.type && usual.cells.flat().length < cells.flat().length;
  return isShort && fields.every(({ attribute, many }) => !attribute && !many) ? [{ ...usual, cells }] : fields;
}

function fieldsIn(
  list: Column | undefined,
  all: readonly Column[],
  recordWords: readonly string[],
  isTitled = false,
): Proposal[] {
  const inner = new Map<Column, Proposal[]>();
  const telling = all.filter((column) => {
    if (column.list !== list) return false;
    if (column.kind !== 'list') return column.cells.length === 1 || saysSomething(column, all);
    inner.set(column, fillOf(column) >= LEAST_FILL ? asWholeItems(column, fieldsIn(column, all, recordWords)) : []);
    return inner.get(column)?.length;
  });
  const title = list || !isTitled ? undefined : titleAmong(telling);
  const byWorth = telling.toSorted((a, b) => worthOf(b, title) - worthOf(a, title));
  const unrepeated = byWorth.filter(
    (column, index) => !byWorth.slice(0, index).some((other) => repeats(column, other)),
  );
  const texts = unrepeated.filter(({ kind }) => kind === 'text');
  // The addresses of tags and authors are seldom wanted.
  const links = unrepeated.filter(({ kind }) => kind === 'link');
  const isWanted = (column: Column): boolean =>
    column.kind !== 'link' || (list ? !texts.length : column === links[0] || isHeaded(column));
  const most = list ? MOST_INNER_FIELDS : MOST_FIELDS;
  const kept = unrepeated.filter(isWanted).filter((column, index) => index < most || isHeaded(column));
  const taken = new Set<string>();
  const names = new Map(
    kept.map((column) => [
      column,
      takeName(
        [
          ...namesFor(column, { isTitle: column === title, recordWords, fields: inner.get(column) }),
          nameBesidePrice(column, kept),
        ],
        taken,
      ),
    ]),
  );
  return telling.flatMap((column): Proposal[] => {
    const [name, fields] = [names.get(column), inner.get(column)];
    if (!name) return [];
    const { attribute, kind } = column;
    const cells = attribute ? column.cells.map((own) => own.filter(leadsSomewhere)) : column.cells;
    if (!fields) return [{ name, cells, attribute, type: kind === 'text' ? sureType(cells.flat(), name) : undefined }];
    return [fields.length === 1 ? { ...at(fields, 0), name, many: true } : { name, many: true, cells, fields }];
  });
}

/** The fields of any like spans, such as whole pages, from the columns that `accepts`. */
export function proposeFields(records: readonly Span[], accepts: (column: Column) => boolean = () => true): Proposal[] {
  return fieldsIn(undefined, columnsOf(records).filter(accepts), []);
}

/** Whether a list's items have a field in common, which the rows that lay out one record do not. */
function areRecords({ cells, fields = [] }: Proposal): boolean {
  const items = cells.flat().length;
  return items > cells.length && fields.some((field) => !field.many && field.cells.flat().length >= items * USUAL_FILL);
}

/** A list as a pattern, with named and typed fields. None if its records all say the same. */
export function proposeList(all: readonly Span[]): Proposal | undefined {
  const records = withoutStrays(all);
  const first = at(records, 0);
  const fields = fieldsIn(
    undefined,
    withOnePrice(inParts(ownColumnsOf(records))),
    nameWords(elementOf(first.first)),
    true,
  );
  // What holds nothing but a list of records is only a box around them.
  const [only, second] = fields;
  if (only && !second && areRecords(only)) return proposeList(only.cells.flat());
  const cells = records.map((record) => [{ ...record, text: '' }]);
  return fields.length ? { name: recordName(first, fields), many: true, cells, fields } : undefined;
}
