import { at, distinct, maxBy, mean, spread } from '../../base/collections.js';
import { isStruck } from '../../filter/candidates.js';
import { KEY_ATTRIBUTE } from '../../page/json/nodes.js';
import { asLabel } from '../../page/meaning/labels.js';
import { classStems, isGenerated, isState, nameWords } from '../../page/meaning/names.js';
import type { Span } from '../../page/span.js';
import { HEADING_TAGS } from '../../page/tags.js';
import { attribute, closest, elementOf } from '../../page/tree.js';
import { type Cell, type Column, columnsOf } from '../../structure/columns.js';
import { isDate } from '../../text/dates.js';
import { isMoney } from '../../text/prices.js';
import { nameFromClass, nameFromLabel, takeName } from './naming.js';
import type { Proposal } from './proposal.js';
import { sureType } from './types.js';

/** More would make wrapper.yaml too long to read. JSON and tables with headers are taken whole. */
const MOST_FIELDS = 12;
const MOST_INNER_FIELDS = 4;
const LEAST_FILL = 0.12;
const USUAL_FILL = 0.75;
const LONG_TEXT = 70;

const textsOf = ({ cells }: Column): string[] => cells.flatMap((own) => own.map(({ text }) => text));
const fillOf = ({ cells }: Column): number => mean(cells.map(({ length }) => Math.sign(length)));
const firstCell = ({ cells }: Column): Cell => at(cells.find(({ length }) => length) ?? [], 0);
const isHeaded = (column: Column): boolean => column.name?.source === 'header' || firstCell(column).first.page.isJson;
const mostly = (column: Column, test: (text: string) => boolean): boolean =>
  mean(spread(textsOf(column), 9).map((text) => Number(test(text)))) > 0.6;
const isWithin = (column: Column, test: (tag: string) => boolean): boolean =>
  closest(firstCell(column).first, ({ tag }) => test(tag)) !== undefined;

/** A text that some records have and others lack, such as "Sold out", tells them apart. A label does not. */
function isBadge(column: Column, all: readonly Column[]): boolean {
  const text = at(textsOf(column), 0);
  const isLabel = /[:：]$/.test(text) || all.some((other) => other !== column && other.slot.label === asLabel(text));
  const isControl = isWithin(column, (tag) => /^(a|button|th|dt|label|h\d)$/.test(tag));
  return column.kind === 'text' && !column.list && fillOf(column) < 0.9 && !isLabel && !isControl;
}

function saysSomething(column: Column, all: readonly Column[]): boolean {
  const texts = textsOf(column);
  const kinds = distinct(texts).length;
  if (column.kind !== 'text') {
    const { url } = firstCell(column).first.page;
    const isAddress = (text: string): boolean => !/^(javascript:|data:|#)/i.test(text) && !text.startsWith(`${url}#`);
    const isVaried = kinds > 1 && (column.kind === 'link' || kinds * 3 > texts.length);
    return isVaried && mostly(column, isAddress) && fillOf(column) >= 2 * LEAST_FILL;
  }
  if (!isHeaded(column) && (fillOf(column) < LEAST_FILL || mostly(column, (text) => /[:：]$/.test(text)))) return false;
  return kinds > 1 || isBadge(column, all);
}

/** Whether a column only says again what another does, as a picture's link does. */
function repeats(column: Column, other: Column): boolean {
  const pairs = column.cells.map((own, index) =>
    [own, at(other.cells, index)].map((cells) => cells.map(({ text }) => text).join()),
  );
  return !(isHeaded(column) && column.kind === 'text') && pairs.every(([own, its]) => !own || own === its);
}

/** The column that names each record: a heading, or else the longest linked text. */
function titleAmong(columns: readonly Column[]): Column | undefined {
  const worded = columns.filter(
    (column) =>
      column.kind === 'text' &&
      !column.list &&
      fillOf(column) > 0.7 &&
      mostly(column, (text) => /\p{L}{2}/u.test(text) && !isDate(text) && !isMoney(text)),
  );
  const merit = (column: Column): number => {
    const { first, last } = firstCell(column);
    const isLinked =
      isWithin(column, (tag) => tag === 'a') ||
      first.page.nodes.slice(first.order, last.last + 1).some(({ tag }) => tag === 'a');
    const length = mean(textsOf(column).map((text) => text.length));
    const variety = distinct(textsOf(column)).length / textsOf(column).length;
    const fit = Math.min(length, 30) / 30 - Number(length > 2 * LONG_TEXT);
    return (
      3 * Number(isWithin(column, (tag) => HEADING_TAGS.has(tag))) +
      Number(isLinked) +
      2 * variety +
      fit -
      worded.indexOf(column) * 0.2
    );
  };
  return maxBy(worded, merit);
}

/** The link that lies around a text, or inside it. */
function isLinkOf(link: Column, text: Column | undefined): boolean {
  return (
    text !== undefined &&
    link.cells.some(([own], index) => {
      const [other] = at(text.cells, index);
      return own && other && own.first.order <= other.last.last && other.first.order <= own.last.last;
    })
  );
}

function ownName(column: Column, recordWords: readonly string[]): string | undefined {
  const { first } = firstCell(column);
  if (first.page.isJson) {
    const keyed = closest(first, (element) => attribute(element, KEY_ATTRIBUTE) !== undefined);
    return keyed && nameFromLabel(attribute(keyed, KEY_ATTRIBUTE) ?? '');
  }
  const { text = '', source } = column.name ?? {};
  return source === 'class' ? nameFromClass(text, recordWords) : nameFromLabel(text);
}

function nameByContent(column: Column): string {
  if (mostly(column, isMoney)) return isStruck(firstCell(column).first) ? 'old_price' : 'price';
  if (mostly(column, isDate)) return 'date';
  if (mostly(column, (text) => text.length > LONG_TEXT)) return 'description';
  if (mostly(column, (text) => !/\p{L}/u.test(text))) return 'number';
  return distinct(textsOf(column)).length === 1 ? 'badge' : 'text';
}

/** How much a person would miss the column. */
function worthOf(column: Column, title: Column | undefined): number {
  const texts = textsOf(column);
  const named = column.name && column.name.source !== 'class' ? 1 : 0;
  const isMain = column === title || (column.kind === 'link' && isLinkOf(column, title));
  const kind = column.kind === 'link' ? -1 : 0;
  return 5 * Number(isMain) + 2 * fillOf(column) + named + kind + distinct(texts).length / texts.length / 2;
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
    inner.set(column, fillOf(column) >= LEAST_FILL ? fieldsIn(column, all, recordWords) : []);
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
    kept.map((column) => {
      const own = ownName(column, recordWords);
      if (column.kind === 'link' || column.kind === 'image')
        return [column, takeName([column.kind, own && `${own}_${column.kind}`], taken)];
      const [content, isSet] = [nameByContent(column), column.name?.source !== 'class' || isHeaded(column)];
      const usual = column === title ? 'title' : column.kind === 'list' ? 'items' : content;
      const isOwnBetter = isSet || (usual !== 'old_price' && (column !== title || own === 'name'));
      return [column, takeName(isOwnBetter ? [own, usual] : [usual, own], taken)];
    }),
  );
  return telling.flatMap((column): Proposal[] => {
    const [name, fields] = [names.get(column), inner.get(column)];
    if (!name) return [];
    const { cells, attribute, kind } = column;
    if (!fields) return [{ name, cells, attribute, type: kind === 'text' ? sureType(cells.flat(), name) : undefined }];
    return [fields.length === 1 ? { ...at(fields, 0), name, many: true } : { name, many: true, cells, fields }];
  });
}

function recordName({ first }: Span, fields: readonly Proposal[]): string {
  const element = elementOf(first);
  const key = first.page.isJson && element.parent && attribute(element.parent, KEY_ATTRIBUTE);
  const stated = key || attribute(element, 'itemtype')?.replace(/.*\//, '').replace('ListItem', '');
  const known = /^(product|post|article|result|job|event|comment|review|quote|book|story|offer|thread|topic|listing)$/;
  const named =
    classStems(element).some((name) => !isState(name) && !isGenerated(name)) &&
    nameWords(element).find((word) => known.test(word));
  const isPriced = fields.some(({ type }) => type === 'money') && fields.some(({ name }) => name === 'image');
  return nameFromLabel(stated ?? '') ?? (named || (isPriced ? 'product' : first.tag === 'tr' ? 'row' : 'item'));
}

/** The fields of any like spans, such as whole pages, from the columns that `accepts`. */
export function proposeFields(records: readonly Span[], accepts: (column: Column) => boolean = () => true): Proposal[] {
  return fieldsIn(undefined, columnsOf(records).filter(accepts), []);
}

/** An advert or a subheading between the records has few of the columns that nearly all of them have. */
function withoutStrays(records: readonly Span[]): readonly Span[] {
  const usual = columnsOf(records).filter((column) => !column.list && fillOf(column) >= USUAL_FILL);
  const own = records.filter(
    (_, index) => usual.filter(({ cells }) => at(cells, index).length).length * 2 >= usual.length,
  );
  return own.length > 1 && own.length < records.length ? own : records;
}

/** A list as a pattern, with named and typed fields. None if its records all say the same. */
export function proposeList(all: readonly Span[]): Proposal | undefined {
  const records = withoutStrays(all);
  const first = at(records, 0);
  const fields = fieldsIn(undefined, columnsOf(records), nameWords(elementOf(first.first)), true);
  const cells = records.map((record) => [{ ...record, text: '' }]);
  return fields.length ? { name: recordName(first, fields), many: true, cells, fields } : undefined;
}
