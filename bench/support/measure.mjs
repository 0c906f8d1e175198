import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const BIN = fileURLToPath(new URL('../../dist/cli/wrapwright.cjs', import.meta.url));
const REPORT_USAGE = fileURLToPath(new URL('report-usage.cjs', import.meta.url));

/**
 * Runs `node ...args` to its end, and gives `{ cpuMs, wallMs, peakMb, stdout, stderr }`. The figures cover all its
 * threads, but not programs that it starts, such as a browser. An exit code outside `exitCodes` is an error.
 */
export async function measureNode(args, { cwd, env, stdin, exitCodes = [0] } = {}) {
  const start = performance.now();
  const child = spawn(process.execPath, ['--require', REPORT_USAGE, ...args], {
    cwd,
    env: { ...process.env, ...env },
    stdio: [stdin === undefined ? 'ignore' : 'pipe', 'pipe', 'pipe', 'pipe'],
  });
  child.stdin?.end(stdin);
  const [[code, signal], stdout, stderr, usage] = await Promise.all([
    once(child, 'close'),
    ...child.stdio.slice(1).map(text),
  ]);
  const wallMs = performance.now() - start;
  if (!exitCodes.includes(code))
    throw new Error(`node ${args.slice(0, 4).join(' ')} ended with ${code ?? signal}\n${stderr}`);
  return { ...JSON.parse(usage), wallMs, stdout, stderr };
}

export const measureWrapwright = (args, options) => measureNode([BIN, ...args], options);

/** Runs a function in this process, and gives `{ cpuMs, wallMs, result }`. */
export async function measureCall(call) {
  const [cpu, start] = [process.cpuUsage(), performance.now()];
  const result = await call();
  const { user, system } = process.cpuUsage(cpu);
  return { cpuMs: (user + system) / 1000, wallMs: performance.now() - start, result };
}

export function median(numbers) {
  const sorted = numbers.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}

/**
 * Measures each of `{ name: () => figures }` once a round, so that a busy moment of the machine falls on all of them.
 * Gives `{ name: figures }`, with the median of each number and the last round's value of anything else.
 */
export async function inTurn(contenders, { rounds = 5, warmUps = 0 } = {}) {
  const runs = Object.entries(contenders).map(([name, measure]) => ({ name, measure, samples: [] }));
  for (let round = -warmUps; round < rounds; round++) {
    for (const { measure, samples } of runs) {
      const figures = await measure();
      if (round >= 0) samples.push(figures);
    }
  }
  return Object.fromEntries(runs.map(({ name, samples }) => [name, medians(samples)]));
}

function medians(samples) {
  const middleOf = (key) => median(samples.map((sample) => sample[key]));
  return Object.fromEntries(
    Object.entries(samples.at(-1)).map(([key, last]) => [key, typeof last === 'number' ? middleOf(key) : last]),
  );
}

const rounded = (number) => Number(number.toPrecision(3)).toLocaleString('en', { maximumFractionDigits: 4 });

/** Prints `ours / peer` against its target, `atMost` or `atLeast`, if it has one. A miss makes the exit code 1. */
export function printRatio(label, ours, peer, { atMost, atLeast, unit = 'ms' } = {}) {
  const ratio = ours / peer;
  const met = ratio <= (atMost ?? Infinity) && ratio >= (atLeast ?? 0);
  const targets = [atLeast !== undefined && `≥ ${atLeast}`, atMost !== undefined && `≤ ${atMost}`].filter(Boolean);
  const verdict = targets.length ? `  target ${targets.join(', ')}: ${met ? 'met' : 'MISSED'}` : '';
  console.log(
    `${label.padEnd(56)} ${ratio.toFixed(2).padStart(6)}×  (${rounded(ours)} / ${rounded(peer)} ${unit})${verdict}`,
  );
  if (!met) process.exitCode = 1;
  return ratio;
}
