import { minBy } from './collections.js';
import type { Problem } from './problem.js';

/** What a merge, a web page or a word processor leaves in YAML, and the parser has no words for. */
interface Slip {
  sign: RegExp;
  /** What was meant in its place. */
  meant(found: string): string;
  message: string;
  next: string;
}

export const CURLY_QUOTES = {
  message: 'YAML takes curly quotes for a part of the text.',
  next: 'Type straight quotes (") in their place, or around them if they belong to the text.',
};

const SLIPS: Slip[] = [
  {
    sign: /^<{7} .*$|^(?:\|{7}|={7})[\s\S]*?^>{7} .*$/gm,
    meant: () => '',
    message: 'Git has marked a merge conflict here.',
    next: 'Resolve it.',
  },
  {
    sign: /^(```|~~~)\w* *$/gm,
    meant: () => '',
    message: 'This line is the fence of a Markdown code block.',
    next: 'Delete it, and its partner at the other end.',
  },
  {
    sign: /(?! )\p{Zs}/gu,
    meant: () => ' ',
    message: 'This is a no-break space or its like, which YAML does not take for a space.',
    next: 'Replace each one with an ordinary space.',
  },
  {
    sign: /[\u200b\u2060]|(?<!^)\ufeff/g,
    meant: () => '',
    message: 'There is an invisible character here, such as a zero-width space.',
    next: 'Type this line again.',
  },
  {
    sign: /^ *\t[ \t]*/gm,
    meant: (indent) => indent.replaceAll('\t', '  '),
    message: 'This line is indented with a tab, which YAML does not allow.',
    next: 'Indent with spaces.',
  },
  { sign: /[“”„‘’]/g, meant: (mark) => ('‘’'.includes(mark) ? "'" : '"'), ...CURLY_QUOTES },
];

/**
 * The slip behind a fault, if there is one. Values may hold all these characters rightly, so a slip is blamed only if
 * the fault is gone from the text with that slip mended.
 */
export function slipBehind(
  { code, place }: Problem,
  text: string,
  isGoneFrom: (mended: string) => boolean,
): Problem | undefined {
  const slip = SLIPS.find(({ sign, meant }) => text.search(sign) >= 0 && isGoneFrom(text.replace(sign, meant)));
  if (!slip || !place) return undefined;
  const places = text.split('\n').flatMap((content, index) => {
    const offset = content.search(slip.sign);
    return offset < 0 ? [] : { file: place.file, line: index + 1, column: offset + 1 };
  });
  const nearest = minBy(places, ({ line }) => Math.abs(line - (place.line ?? 1)));
  return { code, place: nearest ?? place, message: slip.message, next: slip.next };
}
