import { at, countBy, distinct, maxBy, mean } from '../../../base/collections.js';
import { classStems, isGenerated, isState, nameWords } from '../../../page/meaning/names.js';
import type { Span } from '../../../page/span.js';
import { HEADING_TAGS } from '../../../page/tags.js';
import { textOf } from '../../../page/text.js';
import { ancestors, attribute, elementOf } from '../../../page/tree.js';
import type { Column } from '../../../structure/columns.js';
import { isDate } from '../../../text/dates.js';
import { isMoney } from '../../../text/prices.js';
import { isFieldName, nameFromClass, nameFromLabel } from '../naming.js';
import type { Proposal } from '../proposal.js';
import { fillOf, firstCell, isHeaded, isMarkedAs, mostly, textsOf } from './columns.js';
import { holdsOldPrices } from './sale-prices.js';

const LEVELS_NAMED = 3;
/** Grids of `div`s, and tables that fold on a phone, name the column on each cell. */
const COLUMN_ATTRIBUTES = ['data-label', 'data-th', 'data-field', 'data-column', 'data-column-id', 'col-id'];
const LONG_TEXT = 70;
const FILE_SIZE = /^\d[\d.,]* ?(?:[kmgt]i?b|[kmg]o|bytes|[kmg])\.?$/i;

const isAddress = (text: string): boolean => /^(?:https?:\/\/|www\.)\S+$|^[\w-]+(?:\.[\w-]+)+\/\S*$/.test(text);

/** `1.`, `2.`, `3.`, also from the middle of a list. */
function countsRecords(column: Column): boolean {
  const numbers = textsOf(column).map((text) => Number(/^\W?(\d{1,3})\W*$/.exec(text)?.[1]));
  return numbers.length > 2 && numbers.every((number, index) => number === at(numbers, 0) + index);
}

/** What `12 comments` and `1 comment` count. */
function unitOf(column: Column): string | undefined {
  const unitIn = (text: string): string => /^\d[\d.,]*k? (\p{L}{3,}(?: \p{L}+)?)$/u.exec(text)?.[1] ?? '';
  const [unit = ''] = maxBy(countBy(textsOf(column), unitIn), ([, count]) => count) ?? [];
  return mostly(column, (text) => unitIn(text).slice(0, 3) === unit.slice(0, 3)) ? nameFromLabel(unit) : undefined;
}

/** `12 open issues`, where only the number differs. */
const isTally = (column: Column): boolean =>
  textsOf(column).length > 2 &&
  distinct(textsOf(column).map((text) => text.replace(/^\d[\d.,]* /, '# '))).length === 1 &&
  /^\d/.test(firstCell(column).text);

/** The column that names each record: a heading, or else the longest linked text. */
export function titleAmong(columns: readonly Column[]): Column | undefined {
  const worded = columns.filter(
    (column) =>
      column.kind === 'text' &&
      !column.list &&
      fillOf(column) > 0.5 &&
      mostly(column, (text) => /\p{L}{2}/u.test(text) && !isDate(text) && !isMoney(text)),
  );
  const merit = (column: Column): number => {
    const length = mean(textsOf(column).map((text) => text.length));
    const variety = distinct(textsOf(column)).length / textsOf(column).length;
    const fit = Math.min(length, 30) / 30 - Number(length > 2 * LONG_TEXT);
    return (
      3 * Number(isMarkedAs(column, (tag) => HEADING_TAGS.has(tag))) +
      Number(isMarkedAs(column, (tag) => tag === 'a')) +
      2 * variety * fillOf(column) +
      fit -
      3 * Number(mostly(column, isAddress) || isTally(column)) -
      worded.indexOf(column) * 0.2
    );
  };
  return maxBy(worded, merit);
}

/** The link that lies around a text, or inside it. */
export function isLinkOf(link: Column, text: Column | undefined): boolean {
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
  const { text = '', source } = column.name ?? {};
  if (source && source !== 'class' && text !== 'url') return nameFromLabel(text);
  const around = [elementOf(first), ...ancestors(elementOf(first))].slice(0, LEVELS_NAMED);
  const [key] = around.flatMap((element) => COLUMN_ATTRIBUTES.flatMap((name) => attribute(element, name) ?? []));
  // The items of a list are named on the element around them.
  const classes = [
    source === 'class' ? text : [],
    column.kind === 'list' && first.parent ? classStems(first.parent) : [],
  ].flat();
  const named = (own: readonly string[]): string | undefined => {
    const names = own.map((name) => nameFromClass(name, recordWords));
    return names.find(isFieldName) ?? names.find(Boolean);
  };
  // The nearest class may be only for looks, while a box that holds nothing else has a plain word.
  const boxes = around.filter((box) => column.kind === 'text' && textOf(box) === firstCell(column).text);
  const words = boxes.flatMap(classStems).filter((name) => /^[a-z]+$/.test(name) && !isState(name));
  return nameFromLabel(key ?? '') ?? named(classes) ?? named(words);
}

function nameByContent(column: Column): string {
  if (mostly(column, isMoney)) return holdsOldPrices(column) ? 'old_price' : 'price';
  if (mostly(column, isDate)) return 'date';
  if (mostly(column, isAddress)) return 'url';
  if (countsRecords(column)) return 'rank';
  if (mostly(column, (text) => FILE_SIZE.test(text))) return 'size';
  if (mostly(column, (text) => text.length > LONG_TEXT)) return 'description';
  if (mostly(column, (text) => !/\p{L}/u.test(text))) return 'number';
  return distinct(textsOf(column)).length === 1 ? 'badge' : (unitOf(column) ?? 'text');
}

const listName = ([only, other]: readonly Proposal[] = []): string =>
  only && !other && isFieldName(only.name) ? only.name : 'items';

interface Setting {
  isTitle: boolean;
  /** The words that name the whole record, and so tell no field from another. */
  recordWords: readonly string[];
  /** For a list inside the record. */
  fields: readonly Proposal[] | undefined;
}

/** The names that a person might give a column, the best first. */
export function namesFor(column: Column, { isTitle, recordWords, fields }: Setting): (string | undefined)[] {
  const { kind, name } = column;
  const own = ownName(column, recordWords);
  if (kind === 'link' || kind === 'image') return [kind, own && `${own}_${kind}`];
  const usual = isTitle ? 'title' : fields ? listName(fields) : nameByContent(column);
  // One header or `itemprop` may cover both prices of a sale.
  if (usual === 'old_price' && (own === 'price' || name?.source === 'class')) return [usual];
  // The unit of a size repeats as a label does.
  if ((usual === 'rank' || usual === 'size') && !isHeaded(column)) return [usual, own];
  const isStated = name && name.source !== 'class';
  const isVague = /^(text|number|items|badge)$/.test(usual);
  const isOwnBetter = isStated || isVague || (isTitle ? own === 'name' : isFieldName(own));
  return isOwnBetter ? [own, usual] : [usual, own];
}

export function recordName({ first }: Span, fields: readonly Proposal[]): string {
  const element = elementOf(first);
  const stated = attribute(element, 'itemtype')?.replace(/.*\//, '').replace('ListItem', '');
  const known = /^(product|post|article|result|job|event|comment|review|quote|book|story|offer|thread|topic|listing)$/;
  const named =
    classStems(element).some((name) => !isState(name) && !isGenerated(name)) &&
    nameWords(element).find((word) => known.test(word));
  const isPriced =
    fields.some(({ type }) => type === 'money') && fields.some(({ name }) => name === 'image' || name === 'link');
  return nameFromLabel(stated ?? '') ?? (named || (first.tag === 'tr' ? 'row' : isPriced ? 'product' : 'item'));
}
