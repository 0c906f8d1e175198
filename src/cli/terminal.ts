import { once } from 'node:events';
import { formatProblem, type Problem } from '../base/problem.js';
import { withoutSecrets } from '../base/secrets.js';

const CLEAR_LINE = '\r\x1b[K';
let progressShown = false;

/** Data goes to stdout. Waits for a slow reader, so that memory stays bounded. */
export async function print(text: string): Promise<void> {
  clearProgress();
  if (!process.stdout.write(withoutSecrets(text))) await once(process.stdout, 'drain');
}

/** Nobody hears the messages any more, as after `2>&1 | head`, which is no reason to abandon the work. */
function goOnUnheard(): void {}

/** Messages go to stderr. */
export function say(message: string): void {
  if (!process.stderr.listenerCount('error', goOnUnheard)) process.stderr.on('error', goOnUnheard);
  clearProgress();
  process.stderr.write(`${withoutSecrets(message)}\n`);
}

export function sayProblem(problem: Problem): void {
  say(`${formatProblem(problem)}\n`);
}

/** One line that the next call replaces. Shown on a terminal only. */
export function showProgress(message: string): void {
  if (!process.stderr.isTTY) return;
  process.stderr.write(CLEAR_LINE + withoutSecrets(message).slice(0, (process.stderr.columns || 80) - 1));
  progressShown = true;
}

export function clearProgress(): void {
  if (progressShown) process.stderr.write(CLEAR_LINE);
  progressShown = false;
}
