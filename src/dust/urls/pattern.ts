import { at } from '../../base/collections.js';

/** Gives the text that each pair of braces matched, or nothing if the whole text does not fit. */
type Matcher = (text: string) => string[] | undefined;

export const ANY = '{any}';
export const SEGMENT = '{segment}';

const ID_SOURCE = String.raw`[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|(?=[a-z]*\d)[a-z\d]{8,}`;
const ID = new RegExp(String.raw`(?<![a-z\d%])(?:${ID_SOURCE})`, 'gi');

/** Each takes a whole run and never gives part of it back. */
const RUNS = new Map([
  ['{letters}', /(?<![a-z])[a-z]+/iy],
  ['{digits}', /(?<!\d)\d+/y],
  ['{id}', new RegExp(ID.source, 'iy')],
]);

export const WILDCARDS = [ANY, SEGMENT, ...RUNS.keys()];

/** Whether the text holds a machine's token, such as a session id or a hash. No rule remembers one. */
export function holdsId(text: string): boolean {
  return text.search(ID) >= 0;
}

export function replaceIds(text: string, replace: (id: string) => string): string {
  return text.replace(ID, replace);
}

/** The narrowest wildcard for the whole text, if it is a number or a machine's token. */
export function kindOf(text: string): string | undefined {
  if (/^\d+$/.test(text)) return '{digits}';
  return text.match(ID)?.[0] === text ? '{id}' : undefined;
}

/** Splits a pattern or a template into plain text and pairs of braces. */
export function piecesOf(pattern: string): string[] {
  return pattern.split(/(\{[^{}]*\})/).filter(Boolean);
}

export function isBraced(piece: string): boolean {
  return piece.startsWith('{') && piece.endsWith('}');
}

/** Gives the positions at which the place can end, the preferred one first. */
type Step = (text: string, start: number) => number[];

function stepOf(piece: string): Step {
  const run = RUNS.get(piece);
  if (run) {
    return (text, start) => {
      run.lastIndex = start;
      return run.test(text) ? [run.lastIndex] : [];
    };
  }
  const options = isBraced(piece) ? piece.slice(1, -1).split('|') : [piece];
  return (text, start) =>
    options.filter((option) => text.startsWith(option, start)).map(({ length }) => start + length);
}

export function compilePattern(pattern: string): Matcher {
  const pieces = piecesOf(pattern);
  if (!pieces.some(isBraced)) return (text) => (text === pattern ? [] : undefined);
  const [head, tail] = [pieces[0], pieces.at(-1)].map((piece = '') => (isBraced(piece) ? '' : piece)) as [
    string,
    string,
  ];
  if (pattern === head + ANY + tail) {
    const fits = (text: string): boolean =>
      text.length >= head.length + tail.length && text.startsWith(head) && text.endsWith(tail);
    return (text) => (fits(text) ? [text.slice(head.length, text.length - tail.length)] : undefined);
  }
  return searchFor(pieces);
}

/**
 * A backtracking search that never tries a piece twice at one position, so its time is linear in the text.
 * A regular expression with the same meaning can take polynomial or exponential time.
 */
function searchFor(pieces: readonly string[]): Matcher {
  const steps = pieces.map(stepOf);
  const plain = pieces.filter((piece) => !isBraced(piece));
  // Only after a choice or a run can two ways lead to the same position.
  const isJunction = [false, ...pieces.map((piece) => isBraced(piece) && piece !== ANY)];
  return (text) => {
    if (!plain.every((piece) => text.includes(piece))) return undefined;
    const starts: number[] = [];
    const failed = new Set<number>();
    const failedFrom: number[] = [];
    const segmentEnds = segmentEndsOf(text, pieces);

    const fits = (index: number, start: number): boolean => {
      starts[index] = start;
      if (index === pieces.length) return start === text.length;
      if (pieces[index] === ANY) return anyFits(index, start);
      const state = start * pieces.length + index;
      if (failed.has(state)) return false;
      const ends = pieces[index] === SEGMENT ? segmentEnds(start) : at(steps, index)(text, start);
      if (ends.some((end) => fits(index + 1, end))) return true;
      if (isJunction[index]) failed.add(state);
      return false;
    };
    const anyFits = (index: number, start: number): boolean => {
      const next = pieces[index + 1];
      if (next === undefined) return fits(index + 1, text.length);
      const limit = failedFrom[index] ?? text.length + 1;
      for (let end = start; end < limit; end++) {
        if ((isBraced(next) || text.startsWith(next, end)) && fits(index + 1, end)) return true;
      }
      failedFrom[index] = Math.min(start, limit);
      return false;
    };

    if (!fits(0, 0)) return undefined;
    return pieces.flatMap((piece, index) => (isBraced(piece) ? text.slice(starts[index], starts[index + 1]) : []));
  };
}

/** A segment may start anywhere, so its end is looked up rather than searched for from each start. */
function segmentEndsOf(text: string, pieces: readonly string[]): (start: number) => number[] {
  const ends: number[] = new Array(pieces.includes(SEGMENT) ? text.length : 0).fill(0);
  for (let i = ends.length - 1; i >= 0; i--) ends[i] = text[i] === '/' || text[i] === ';' ? i : (ends[i + 1] ?? i + 1);
  return (start) => ((ends[start] ?? start) > start ? [at(ends, start)] : []);
}
