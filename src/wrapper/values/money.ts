import { textOf } from '../../page/text.js';
import { attribute, closest, descendants, type PageNode } from '../../page/tree.js';
import { currencyOf, isWholeCurrency } from '../../text/currencies.js';
import { findNumerals, type Numeral, readNumeral } from '../../text/numerals.js';
import { ambiguousValue, badValue } from '../../text/problems.js';
import type { Converted, Money, ValueFormat } from '../../text/value-types.js';

/** What stands between the two ends of a range, or between the parts of a price that is broken up. */
const JOINER = /^ ?(?:[-–—~.,]|to|bis|à|a|or)? ?$/i;

/** Shops write cents without a decimal mark: raised, as in `$12<sup>99</sup>`, or after the sign, as in `12€99`. */
function withMarkedCents(text: string, nodes: readonly PageNode[]): string {
  const raised = nodes.flatMap(descendants).filter(({ tag }) => tag === 'sup');
  const cents = raised.map((node) => textOf(node)).find((inner) => /^\d\d$/.test(inner));
  const pattern = cents
    ? new RegExp(`^(\\D*\\d[\\d.,' ]*?)( ?)(${cents})(?!\\d)(?=\\D*$)`)
    : /^(\D*\d[\d. ]*)(€) ?(\d\d)$/;
  return text.replace(pattern, (price, whole: string, sign: string, fraction: string) =>
    /[.,]\d{0,2}$/.test(whole) ? price : `${whole.trimEnd()}${whole.includes('.') ? ',' : '.'}${fraction}${sign}`,
  );
}

function languageOf(node: PageNode | undefined): string | undefined {
  const marked = node && closest(node, (element) => attribute(element, 'lang') !== undefined);
  return marked && attribute(marked, 'lang');
}

/** Of several numbers, the one with a currency, unless it is an end of a range. */
function soleAmount(numerals: readonly Numeral[]): Numeral | undefined {
  const [first] = numerals;
  // A price is often written twice, once for screen readers.
  if (numerals.every(({ digits, power }) => digits === first?.digits && power === first.power)) return first;
  if (numerals.slice(1).some(({ before }) => JOINER.test(before))) return undefined;
  const priced = numerals.filter((numeral) => currencyOf(numeral, undefined));
  return priced.length === 1 ? priced[0] : undefined;
}

export function readMoney(text: string, nodes: readonly PageNode[], format: ValueFormat): Converted<Money> {
  const numerals = findNumerals(withMarkedCents(text, nodes));
  if (!numerals.length) return badValue(text, 'holds no amount');
  const numeral = soleAmount(numerals);
  if (!numeral) return ambiguousValue(text, 'holds more than one amount');
  if (/^\([^\p{Ll}()]*\)$/u.test(text.trim())) return ambiguousValue(text, 'is in brackets, which may mean a minus');
  const currency = currencyOf(numeral, format.locale ?? languageOf(nodes[0]));
  const amount = readNumeral(text, numeral, format, isWholeCurrency(currency));
  return 'problem' in amount ? amount : { value: { amount: amount.value, currency: currency ?? null } };
}
