import { textOf } from '../../page/text.js';
import { descendants, type PageNode } from '../../page/tree.js';
import { currencyNameOf, currencySignOf, hundredthsOf, isWholeCurrency } from '../../text/currencies.js';
import { findNumerals, type Numeral, readNumeral } from '../../text/numerals.js';
import { ambiguousValue, badValue } from '../../text/problems.js';
import type { Converted, Money, ValueContext } from '../../text/value-types.js';

/** What stands between the two ends of a range, or between the parts of a price that is broken up. */
const JOINER = /^ ?(?:[-–—~〜.,万萬만亿億억]|to|bis|à|a|or)? ?$/i;

/** Shops write cents without a decimal mark: raised, as in `$12<sup>99</sup>`, or after the sign, as in `12€99`. */
function withMarkedCents(text: string, nodes: readonly PageNode[]): string {
  const raised = nodes.flatMap(descendants).filter(({ tag }) => tag === 'sup');
  const cents = raised.map((node) => textOf(node)).find((inner) => /^\d\d$/.test(inner));
  const pattern = cents
    ? new RegExp(`^(\\D*\\d[\\d.,' ]*?)( ?)(${cents})(?!\\d)(?=\\D*$)`)
    : /^(\D*\d[\d. ]*)(€) ?(\d\d)$/;
  // Cents in an element of their own are often parted from their mark by a space.
  const joined = text.replace(/^(\D*\d[\d.,' ]*[.,]) (\d\d\D*)$/, '$1$2');
  return joined.replace(pattern, (price, whole: string, sign: string, fraction: string) =>
    /[.,]\d{0,2}$/.test(whole) ? price : `${whole.trimEnd()}${whole.includes('.') ? ',' : '.'}${fraction}${sign}`,
  );
}

/** Of several numbers, the one with a currency, unless it is an end of a range. */
function soleAmount(numerals: readonly Numeral[]): Numeral | undefined {
  const [first] = numerals;
  // A price is often written twice, once for screen readers.
  if (numerals.every(({ digits, power }) => digits === first?.digits && power === first.power)) return first;
  if (numerals.slice(1).some(({ before }) => JOINER.test(before))) return undefined;
  const priced = [currencySignOf, hundredthsOf, currencyNameOf]
    .map((currencyOf) => numerals.filter((numeral) => currencyOf(numeral)))
    .find(({ length }) => length);
  return priced?.length === 1 ? priced[0] : undefined;
}

/** The numerals, with `5 руб. 50 коп.` and `5 dollars and 50 cents` as one. */
function withSpelledCents(numerals: Numeral[]): Numeral[] {
  const [whole, cents, more] = numerals;
  if (!whole || !cents || more || !hundredthsOf(cents) || hundredthsOf(whole)) return numerals;
  const isOne =
    /^\d+ \d\d?$/.test(`${whole.digits.replaceAll(' ', '')} ${cents.digits}`) &&
    /^ ?\p{L}+\.?(?: and)? $/u.test(cents.before);
  const between = { ...whole, before: '' };
  return isOne && (currencySignOf(between) ?? currencyNameOf(between))
    ? [{ ...whole, digits: `${whole.digits}.${cents.digits.padStart(2, '0')}` }]
    : numerals;
}

export function readMoney(text: string, nodes: readonly PageNode[], context: ValueContext): Converted<Money> {
  const numerals = withSpelledCents(findNumerals(withMarkedCents(text, nodes), context.locale));
  if (!numerals.length) return badValue(text, 'holds no amount');
  const numeral = soleAmount(numerals);
  if (!numeral) return ambiguousValue(text, 'holds more than one amount');
  const locale = context.locale ?? context.lang;
  // In `£1.50p` the sign says what is counted.
  const hundredths = currencySignOf({ ...numeral, after: '' }) ? undefined : hundredthsOf(numeral, locale);
  const currency = hundredths
    ? hundredths.currency
    : (currencySignOf(numeral, locale) ?? currencyNameOf(numeral, locale));
  const scaled = { ...numeral, power: numeral.power - (hundredths ? 2 : 0) };
  const amount = readNumeral(text, scaled, context, isWholeCurrency(currency));
  return 'problem' in amount ? amount : { value: { amount: amount.value, currency: currency ?? null } };
}
