import { spread } from '../../base/collections.js';
import { nodesOf } from '../../page/span.js';
import type { Cell } from '../../structure/columns.js';
import { isDate } from '../../text/dates.js';
import { isBareNumber } from '../../text/numerals.js';
import { isMoney } from '../../text/prices.js';
import type { ValueType } from '../../text/value-types.js';
import { convertValue } from '../../wrapper/values/convert.js';
import { inferValueFormat } from '../../wrapper/values/format.js';

const MOST_CELLS_READ = 200;
/** Nobody adds these up, and on another page they have a letter or a leading zero. */
const IDENTIFIER =
  /(^|_)(id|no|nr|num|number|code|sku|isbn|ean|gtin|upc|mpn|zip|postcode|phone|tel|ref|version|model)(_|$)/;

const isQuantity = (text: string): boolean => isBareNumber(text) && !/^0\d|^\+|\d{8}|\d \d{1,2}\b/.test(text);

const TESTS: [ValueType, (text: string) => boolean][] = [
  ['money', (text) => /\d/.test(text) && isMoney(text)],
  ['date', isDate],
  ['number', isQuantity],
];

/** Whether every cell reads as the type, and in one way only. */
export function readAs(cells: readonly Cell[], type: ValueType): boolean {
  const format = inferValueFormat(
    cells.map(({ text }) => text),
    type,
  );
  return cells.every((cell) => 'value' in convertValue({ text: cell.text, nodes: nodesOf(cell) }, type, format));
}

/** The type that all of a column's cells have beyond doubt. */
export function sureType(all: readonly Cell[], name: string): ValueType | undefined {
  const cells = spread(all, MOST_CELLS_READ);
  if (cells[0]?.first.page.isJson) {
    if (cells.every(({ text }) => /^(https?:\/\/|\/)\S+$/.test(text))) return 'url';
    if (cells.every(({ text }) => /^(true|false)$/.test(text))) return 'boolean';
  }
  const [type] = TESTS.find(([, fits]) => cells.every(({ text }) => text.length < 45 && fits(text))) ?? [];
  return type && !(type === 'number' && IDENTIFIER.test(name)) && readAs(cells, type) ? type : undefined;
}
