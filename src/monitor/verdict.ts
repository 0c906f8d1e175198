import type { Warning } from '../wrapper/data.js';

/** From the worst to the best. */
export const VERDICTS = ['changed', 'logged-out', 'blocked', 'unreachable', 'empty', 'ok'] as const;
export type Verdict = (typeof VERDICTS)[number];

/** The verdicts, and `error` for a page or a wrapper that could not be read. From the worst to the best. */
export const STATES = ['changed', 'logged-out', 'error', 'blocked', 'unreachable', 'empty', 'ok'] as const;
export type State = (typeof STATES)[number];

/** These say nothing about the wrapper. */
export const NOT_JUDGED: readonly State[] = ['blocked', 'unreachable'];

export const worstOf = (states: readonly State[]): State => STATES.find((state) => states.includes(state)) ?? 'ok';

export interface Judgement {
  verdict: Verdict;
  /** The evidence for the verdict. None if it is `ok`. */
  problems: Warning[];
  /** Early warnings, which leave the verdict as it is. */
  warnings: Warning[];
}

/** How a page was answered. */
export interface PageAnswer {
  status: number;
  /** With their names in lower case. */
  headers: Readonly<Record<string, string>>;
}

/** A verdict about the page as a whole. */
export function pageVerdict(verdict: Verdict, code: string, message: string): Judgement {
  return { verdict, problems: [{ code, pattern: '', message }], warnings: [] };
}

/** A problem or a warning on one line, as in "price: 0 of 24 records". */
export function describeProblem({ pattern, path = pattern, message }: Warning): string {
  return path ? `${path}: ${message}` : message;
}
