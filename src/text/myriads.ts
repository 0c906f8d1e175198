const SMALL_UNITS: Record<string, number> = { 百: 1e2, 백: 1e2, 千: 1e3, 천: 1e3 };
const LARGE_UNITS: Record<string, number> = {
  万: 1e4,
  萬: 1e4,
  만: 1e4,
  亿: 1e8,
  億: 1e8,
  억: 1e8,
  兆: 1e12,
  조: 1e12,
};

const COUNT = String.raw`\d+(?:,\d{3})*(?:\.\d+)?`;
/** Some are also prefixes of units, as in `千克` for a kilogram and `兆瓦` for a megawatt, or start other words. */
const UNITS = String.raw`(?:[百千백천](?![克米瓦卡焦帕分])|[万萬만亿億억]|[兆조](?= ?(?:$|\d|[円元원달]|ドル)))+`;
const PART = new RegExp(`(${COUNT}) ?(${UNITS})?`, 'g');
/** One last digit is left out: `1万5` is 15,000 in Chinese and 10,005 in Japanese. */
const AMOUNT = new RegExp(
  String.raw`(?<![\d.,])${COUNT} ?${UNITS}(?: ?${COUNT}${UNITS})*(?:(?: (?=[\d,]+ ?원))?\d(?:,\d{3}|\d{1,3})(?![\d.,]))?(?!\d)`,
  'g',
);

function sizeOf(amount: string): number {
  let [total, group] = [0, 0];
  for (const [, count = '', units = ''] of amount.matchAll(PART)) {
    const product = (table: Record<string, number>): number =>
      [...units].reduce((size, unit) => size * (table[unit] ?? 1), 1);
    group += Number(count.replaceAll(',', '')) * product(SMALL_UNITS);
    if (product(LARGE_UNITS) > 1) [total, group] = [total + group * product(LARGE_UNITS), 0];
  }
  return Number((total + group).toPrecision(15));
}

/** The text with each amount in Chinese, Japanese or Korean units as digits: `1億2,800万円` gives `128000000円`. */
export function withoutMyriads(text: string): string {
  return /[一-힣]/.test(text) ? text.replace(AMOUNT, (amount) => String(sizeOf(amount))) : text;
}
