import * as z from 'zod';
import { possibleOrders } from '../../text/dates.js';
import { findNumerals, readingWith } from '../../text/numerals.js';
import {
  DATE_ORDERS,
  DECIMAL_MARKS,
  type DecimalMark,
  type ValueFormat,
  type ValueType,
} from '../../text/value-types.js';

/** What filters.yaml stores of a pattern's format. */
export const valueFormatSchema = z.strictObject({
  decimalMark: z.enum(DECIMAL_MARKS).optional(),
  dateOrder: z.enum(DATE_ORDERS).optional(),
});

/** The one choice that every text allows, if there is just one. */
function agreed<T>(choices: readonly T[], allowed: readonly (readonly T[] | undefined)[]): T | undefined {
  const left = choices.filter((choice) => allowed.every((each) => each?.includes(choice) ?? true));
  return left.length === 1 ? left[0] : undefined;
}

function possibleMarks(text: string): DecimalMark[] | undefined {
  const [numeral, other] = findNumerals(text);
  const marks = DECIMAL_MARKS.filter((mark) => numeral && !other && readingWith(numeral, mark) !== undefined);
  return marks.length ? marks : undefined;
}

/** What the texts of a pattern's examples settle: `12,50` shows the decimal mark, `25/03/2025` the order. */
export function inferValueFormat(texts: readonly string[], type: ValueType): Omit<ValueFormat, 'locale'> | undefined {
  if (type === 'date') {
    const dateOrder = agreed(DATE_ORDERS, texts.map(possibleOrders));
    return dateOrder && { dateOrder };
  }
  if (type !== 'number' && type !== 'money') return undefined;
  const decimalMark = agreed(DECIMAL_MARKS, texts.map(possibleMarks));
  return decimalMark && { decimalMark };
}
