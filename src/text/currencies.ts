import { lazyRegExp } from './lazy-regexp.js';
import { localCurrencyOf } from './locales.js';
import { LOOSE_NUMBER, type Numeral } from './numerals.js';

/** What a sign means unless the locale's own currency has that sign too. Those that map to themselves have no default. */
const SIGNS: ReadonlyMap<string, string> = new Map(
  `USD $ US$ U$S $US, EUR € Euro Euros euro euros, GBP £, JPY ¥ 円 JP¥, CNY 元 CN¥ RMB, INR ₹, KRW ₩ 원, RUB ₽ руб,
  UAH ₴ грн, TRY ₺ TL, ILS ₪, VND ₫ đ, THB ฿ บาท, PHP ₱, NGN ₦, KZT ₸, GEL ₾, AZN ₼, BDT ৳, CRC ₡, PYG ₲, GHS ₵ GH₵,
  CAD C$ CA$ CDN$ $CA, AUD A$ AU$, NZD NZ$, HKD HK$, SGD S$ SG$, TWD NT$, MXN MX$ Mex$, BRL R$, PLN zł, CZK Kč, HUF Ft,
  RON lei Lei, BGN лв, CHF SFr, IDR Rp, MYR RM, ZAR R, PEN S/, KES KSh Ksh, kr kr Kr, Rs Rs ₨, Fr Fr`
    .split(',')
    .map((entry) => entry.trim().split(' '))
    .flatMap(([currency = '', ...signs]) => signs.map((sign) => [sign, currency] as const)),
);
/** Signs that are still in use, but that Intl no longer gives. */
const OLDER_SIGNS: Record<string, string> = { INR: 'Rs', CHF: 'Fr' };

const ESCAPED_SIGNS = [...SIGNS.keys()].sort((a, b) => b.length - a.length).map((sign) => sign.replace('$', '\\$'));
const MARK = `(${ESCAPED_SIGNS.join('|')}|[A-Z]{0,3}\\p{Sc}|[A-Z]{3})`;
const CASED = '[\\p{Lu}\\p{Ll}]';
/** A code may stand outside a sign, as in `CAD $5` and `5 $ CAD`. */
const MARKS_BEFORE = lazyRegExp(`(?:\\b([A-Z]{3}) ?)?(?:(?<!${CASED})|(?=\\p{Sc}))${MARK}\\.? ?[-−+]?$`, 'u');
const MARKS_AFTER = lazyRegExp(`^(?::-)? ?${MARK}(?:(?<=\\p{Sc})|(?!${CASED}))(?: ?([A-Z]{3})\\b)?`, 'u');
/** Codes that are words too. Beside a sign they are the word: `$5 ALL SIZES`. */
const WORDS = /^(ALL|TOP|CUP|TRY|PEN|GEL|MOP|MAD|BOB|SOS)$/;

let codes: ReadonlySet<string> | undefined;

function isCode(mark: string): boolean {
  codes ??= new Set(Intl.supportedValuesOf('currency'));
  return codes.has(mark);
}

const isSign = (mark: string): boolean => SIGNS.has(mark) || /\p{Sc}/u.test(mark);

/** The currency that is written beside a numeral. The locale says whose `$` or `kr` it is. */
export function currencyOf({ before, after }: Numeral, locale: string | undefined): string | undefined {
  const marks = [MARKS_BEFORE().exec(before), MARKS_AFTER().exec(after)].flatMap((match) => match?.slice(1) ?? []);
  const sign = marks.find((mark) => mark && isSign(mark));
  const code = marks.find((mark) => mark && isCode(mark) && !(sign && WORDS.test(mark)));
  if (code || !sign) return code;
  const meaning = SIGNS.get(sign) ?? sign;
  const local = localCurrencyOf(locale);
  const isLocal = local && [...local.signs, OLDER_SIGNS[local.currency]].some((own) => own === sign || own === meaning);
  return isLocal ? local.currency : meaning;
}

const MONEY = lazyRegExp(
  `^(?:-?${MARK}\\.?\\s?${LOOSE_NUMBER}(?:,-|\\s?${MARK}\\.?)?|(?:${LOOSE_NUMBER}(?:,-)?\\s?)?${MARK}\\.?)$`,
  'u',
);

/** Whether the text as a whole is an amount with its currency, or a currency alone. */
export function isMoney(text: string): boolean {
  const marks = MONEY().exec(text)?.slice(1) ?? [];
  return marks.some((mark) => mark && (isSign(mark) || isCode(mark)) && !(WORDS.test(mark) && text.startsWith(mark)));
}

/** Whether the currency has no cents, so that three digits after a mark are a group. */
export function isWholeCurrency(currency: string | undefined): boolean {
  return /^(JPY|KRW|VND|CLP|ISK|IDR|HUF|PYG)$/.test(currency ?? '');
}
