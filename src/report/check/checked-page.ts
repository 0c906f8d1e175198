import { withoutCredentials } from '../../base/credentials.js';
import { commandLine } from '../../base/shell.js';
import type { Entry } from '../../monitor/history.js';
import type { State } from '../../monitor/verdict.js';
import type { Warning } from '../../wrapper/data.js';
import type { Snooze } from '../../wrapper/format.js';
import type { Tone } from '../design.js';

/** What a run of `check` says of one page. */
export interface CheckedPage extends Entry {
  problems: Warning[];
  warnings: Warning[];
  /** Whether it makes the run fail. */
  fails: boolean;
  snoozed?: Snooze | undefined;
  /** The file that `repair` can be given. */
  saved?: string | undefined;
}

export const TONES: Record<State, Tone> = {
  changed: 'bad',
  'logged-out': 'bad',
  error: 'bad',
  blocked: 'warn',
  unreachable: 'warn',
  empty: 'warn',
  ok: 'good',
};

export function describeSnooze({ until, reason }: Snooze): string {
  return `Snoozed until ${until}${reason ? `: ${reason}` : ''}`;
}

export interface Remedy {
  purpose: string;
  command: string;
}

/** The command that helps with a page, if one does. `reach` are the flags that its address was opened with. */
export function remedyFor(page: CheckedPage, reach: readonly string[] = []): Remedy | undefined {
  const { verdict, wrapper, problems, saved } = page;
  const source = withoutCredentials(page.source);
  const hasOnly = (...codes: string[]): boolean => problems.every(({ code }) => codes.includes(code));
  const remedy = (purpose: string, name: string, input = source): Remedy => ({
    purpose,
    command: commandLine(name, wrapper, input, ...(input === source ? reach : [])),
  });
  if (verdict === 'logged-out') return remedy('To record the sign-in', 'codegen');
  if (verdict === 'error' || verdict === 'ok') return undefined;
  if (verdict !== 'changed') return page.fails ? remedy('To check it again', 'check') : undefined;
  if (problems.some(({ code }) => code === 'step-failed')) return remedy('To record the steps again', 'codegen');
  if (hasOnly('fewer-records', 'too-few', 'cut-short')) return remedy('To see the records that remain', 'extract');
  // The saved page is the one that failed, and needs no token that the address has lost.
  return remedy('To see a repair', 'repair', saved ?? source);
}
