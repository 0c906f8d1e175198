import { CODES_THAT_ARE_WORDS, CURRENCY_MARK, CURRENCY_SIGNS, isCode, isSign } from './currencies.js';
import { lazyRegExp } from './lazy-regexp.js';
import { LOOSE_NUMBER } from './numerals.js';

// Telling prices from other text, where nothing says that a text is money.

const MONEY = lazyRegExp(
  `^(?:-?${CURRENCY_MARK}\\.?\\s?${LOOSE_NUMBER}(?:,-|\\s?${CURRENCY_MARK}\\.?)?|(?:${LOOSE_NUMBER}(?:,-)?\\s?)?${CURRENCY_MARK}\\.?)$`,
  'u',
);

/** With no number beside them, other signs and codes are more often something else, such as `PHP` and `R`. */
const TELLING_ALONE =
  /\p{Sc}|^(USD|EUR|GBP|JPY|CNY|INR|CHF|CAD|AUD|NZD|SEK|NOK|DKK|PLN|CZK|HUF|BRL|MXN|RUB|kr|zł|Kč|Ft|Rs|円|元)$/u;
/** Before a number, these are more often a word or a make: `TOP 10`, `PHP 8`. */
const isWordInFront = (mark: string): boolean => CODES_THAT_ARE_WORDS.test(mark) || /^(PHP|AMD|R)$/.test(mark);

/** Whether the text as a whole is an amount with its currency, or a currency alone. */
export function isMoney(text: string): boolean {
  const marks = MONEY().exec(text)?.slice(1) ?? [];
  const isTelling = (mark: string): boolean =>
    /\d/.test(text) ? !(isWordInFront(mark) && text.startsWith(mark)) : TELLING_ALONE.test(mark);
  return marks.some((mark) => mark && (isSign(mark) || isCode(mark)) && isTelling(mark));
}

/** In lower case, these are words and units. */
const MEASURES = /^(ALL|TOP|CUP|KGS|Ft)$/;

function amountPattern(): string {
  const letterSigns = [...CURRENCY_SIGNS.keys()].filter(
    (sign) => /^[\p{L}\p{M}]{2,}$/u.test(sign) && !/^euro/i.test(sign),
  );
  const marks = [...Intl.supportedValuesOf('currency'), ...letterSigns].filter((mark) => !MEASURES.test(mark));
  const anyOf = (words: string[]): string =>
    String.raw`(?:\p{Sc}|[円元원]|(?<!\p{L})(?:${words.join('|').toLowerCase()})(?!\p{L}))`;
  const number = String.raw`(?<![\d.,])\d[\d.,]{0,15}`;
  // Two decimals make a price, unless they are the seconds that the page took.
  const cents = String.raw`[.,]\d\d(?![.,]?\d| ?(?:m?s|sec\w*)\b)`;
  return `${anyOf(marks.filter((mark) => !isWordInFront(mark)))} ?${number}|${number}(?: ?${anyOf(marks)}|${cents})`;
}

let amounts: RegExp | undefined;

/** What looks like a price in a running text that is in lower case. */
export function amountsIn(text: string): string[] {
  amounts ??= new RegExp(amountPattern(), 'gu');
  // Only the few characters on either side of a number matter, and the rest is most of the text.
  return text.replace(/(\D{6})\D{8,}(?=\D{6})/g, '$1').match(amounts) ?? [];
}
