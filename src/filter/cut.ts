import * as z from 'zod';

function isRegExp(source: string): boolean {
  try {
    return Boolean(new RegExp(source, 'u'));
  } catch {
    return false;
  }
}

export const regExpSchema = z.string().refine(isRegExp, 'This is not a regular expression');

/** Takes a part of a text: the first group of `cut` (or all that it matches), then each piece between `split`. */
export interface Cut {
  cut?: string | undefined;
  split?: string | undefined;
}

export function compileCut({ cut, split }: Cut): (text: string) => string[] {
  const pattern = cut === undefined ? undefined : new RegExp(cut, 'u');
  return (text) => {
    const match = pattern?.exec(text);
    const part = pattern ? (match?.[1] ?? match?.[0] ?? '').trim() : text;
    if (split === undefined) return part ? [part] : [];
    return part
      .split(split)
      .map((piece) => piece.trim())
      .filter(Boolean);
  };
}
