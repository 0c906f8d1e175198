import { lazyRegExp } from './lazy-regexp.js';
import { localCurrencyOf } from './locales.js';
import type { Numeral } from './numerals.js';
import { currenciesCalled } from './vocabulary.js';
import { wordKey } from './word-key.js';

/** What a sign means unless the locale's own currency has that sign too. Those that map to themselves have no default. */
export const CURRENCY_SIGNS: ReadonlyMap<string, string> = new Map(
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

const ESCAPED_SIGNS = [...CURRENCY_SIGNS.keys()]
  .sort((a, b) => b.length - a.length)
  .map((sign) => sign.replace('$', '\\$'));
export const CURRENCY_MARK = `(${ESCAPED_SIGNS.join('|')}|[A-Z]{0,3}\\p{Sc}|[A-Z]{3})`;
const CASED = '[\\p{Lu}\\p{Ll}]';
/** A code may stand outside a sign, as in `CAD $5` and `5 $ CAD`. */
const MARKS_BEFORE = lazyRegExp(`(?:\\b([A-Z]{3}) ?)?(?:(?<!${CASED})|(?=\\p{Sc}))${CURRENCY_MARK}\\.? ?[-−+]?$`, 'u');
const MARKS_AFTER = lazyRegExp(`^(?::-)? ?${CURRENCY_MARK}(?:(?<=\\p{Sc})|(?!${CASED}))(?: ?([A-Z]{3})\\b)?`, 'u');
/** Codes that are words too. Beside a sign they are the word: `$5 ALL SIZES`. */
export const CODES_THAT_ARE_WORDS = /^(ALL|TOP|CUP|TRY|PEN|GEL|MOP|MAD|BOB|SOS)$/;

const WORDS_AFTER = lazyRegExp(String.raw`^(?::-)? ?([\p{L}\p{M}][\p{L}\p{M}.]*(?:/\.)?(?: [\p{L}\p{M}.]+){0,2})`, 'u');
const WORD_BEFORE = lazyRegExp(String.raw`([\p{L}\p{M}][\p{L}\p{M}.]*(?:/\.)?) ?[-−+]?$`, 'u');
/** Names and abbreviations in everyday use that CLDR lacks. The toman has no code. */
const MORE_NAMES = new Map(
  `RUB BYN: р руб, UAH: гривен гривень гривні, RSD: din дин, INR: र रु, KWD: KD, BHD: BD, QAR: QR, SAR: SR, JOD: JD,
  AED MAD: Dh Dhs, EGP: LE جنيه, TND: DT, DZD: DA, ILS: שח NIS, TRY: TL YTL, HRK: kn, BGN: lv лева, KZT: тг, BDT: Tk,
  PAB: B/., PEN: S/., PYG: Gs, VND: vnđ, RON MDL: lei leu, CNY: 块 RMB, تومان: تومان تومن`
    .split(',')
    .map((entry) => entry.trim().split(': '))
    .flatMap(([codes = '', names = '']) => names.split(' ').map((name) => [wordKey(name), codes.split(' ')] as const)),
);

/** Without a locale that uses them, these are more often a size, a unit or a preposition. */
const NO_CURRENCY = /^(?:[A-Za-z][.aeiouy]?|km|ft)$/;

const unit = (words: string): (() => RegExp) => lazyRegExp(String.raw`^(?:${words})(?![\p{L}\d])`, 'u');
const WITH_CENTS = 'USD EUR CAD AUD NZD SGD HKD ZAR MXN BRL ARS PHP';
/** The usual currency of each, if it has one, and then those that a locale can choose. */
const HUNDREDTHS: [() => RegExp, string][] = [
  [unit(' ?¢'), `USD ${WITH_CENTS}`],
  [unit('c| ?(?:[Cc]ents?|cts?|centimes?|céntimos?|centavos?|centesim[io])'), ` ${WITH_CENTS}`],
  [unit('p(?!\\.)| ?(?:pence|GB[Xp])'), 'GBP'],
  [unit(' ?коп(?:еек|ейк[аи]|ійок)?'), ' RUB UAH BYN'],
  [unit(' ?grosz[ey]?'), 'PLN'],
  [unit(' ?Rappen'), 'CHF'],
  [unit(' ?[öø]re'), ' SEK NOK DKK'],
  [unit(' ?pais[ae]'), 'INR PKR NPR'],
  [unit(' ?kuruş'), 'TRY'],
];

let codes: ReadonlySet<string> | undefined;

export function isCode(mark: string): boolean {
  codes ??= new Set(Intl.supportedValuesOf('currency'));
  return codes.has(mark);
}

export const isSign = (mark: string): boolean => CURRENCY_SIGNS.has(mark) || /\p{Sc}/u.test(mark);

/** The currency whose sign or code stands beside a numeral. The locale says whose `$` or `kr` it is. */
export function currencySignOf({ before, after }: Numeral, locale?: string): string | undefined {
  const marks = [MARKS_BEFORE().exec(before), MARKS_AFTER().exec(after)].flatMap((match) => match?.slice(1) ?? []);
  const sign = marks.find((mark) => mark && isSign(mark));
  const code = marks.find((mark) => mark && isCode(mark) && !(sign && CODES_THAT_ARE_WORDS.test(mark)));
  if (code || !sign) return code;
  const meaning = CURRENCY_SIGNS.get(sign) ?? sign;
  const local = localCurrencyOf(locale);
  const isLocal = local && [...local.signs, OLDER_SIGNS[local.currency]].some((own) => own === sign || own === meaning);
  return isLocal ? local.currency : meaning;
}

/** Up to three words on either side of a numeral, the longest run first. */
function wordsBeside({ before, after }: Numeral): string[] {
  const trail = WORDS_AFTER().exec(after)?.[1]?.split(' ') ?? [];
  const lead = WORD_BEFORE().exec(before)?.[1];
  return [...trail.map((_, cut) => trail.slice(0, trail.length - cut).join(' ')), ...(lead ? [lead] : [])];
}

/**
 * The currency that a word beside a numeral names, such as `евро` or `Canadian dollars`. These are ordinary words too,
 * so they count only in a text that is known to be money. One that several currencies share stays as it is written.
 */
export function currencyNameOf(numeral: Numeral, locale?: string): string | undefined {
  const local = localCurrencyOf(locale)?.currency;
  for (const word of wordsBeside(numeral)) {
    const codes = MORE_NAMES.get(wordKey(word)) ?? currenciesCalled(word);
    if (local && codes.includes(local)) return local;
    if (codes.length && !NO_CURRENCY.test(word)) return codes.length === 1 ? codes[0] : word.replace(/\.$/, '');
  }
  return undefined;
}

/** Whether a numeral counts hundredths, as in `45¢` and `50p`, and of which currency if that can be said. */
export function hundredthsOf({ after }: Numeral, locale?: string): { currency: string | undefined } | undefined {
  const currencies = HUNDREDTHS.find(([pattern]) => pattern().test(after))?.[1];
  if (!currencies) return undefined;
  const local = localCurrencyOf(locale)?.currency;
  const [usual, ...others] = currencies.split(' ');
  return { currency: local && others.includes(local) ? local : usual || undefined };
}

/** Whether the currency has no cents, so that three digits after a mark are a group. */
export function isWholeCurrency(currency: string | undefined): boolean {
  return /^(JPY|KRW|VND|CLP|ISK|IDR|HUF|PYG|IRR|COP|UZS|تومان)$/.test(currency ?? '');
}
