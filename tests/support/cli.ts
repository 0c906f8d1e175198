import { spawn } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { test } from '@playwright/test';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const BIN = join(ROOT, 'dist/cli/wrapwright.cjs');

export interface RunOptions {
  cwd?: string;
  stdin?: string | Uint8Array;
  env?: Record<string, string | undefined>;
}

/** Runs a program to its end without blocking, so that servers in the test can answer it. */
export function run(program: string, args: string[], { cwd, stdin = '', env }: RunOptions = {}) {
  return new Promise<{ code: number | null; stdout: string; stderr: string }>((done, fail) => {
    const child = spawn(program, args, { cwd, env: { ...process.env, FORCE_COLOR: undefined, ...env } });
    const output = { stdout: '', stderr: '' };
    for (const stream of ['stdout', 'stderr'] as const) {
      child[stream].setEncoding('utf8').on('data', (chunk) => {
        output[stream] += chunk;
      });
    }
    // A program may end without reading its input.
    child.stdin.on('error', () => {}).end(stdin);
    child.on('error', fail).on('close', (code) => done({ code, ...output }));
  });
}

export const wrapwright = (args: string[], options?: RunOptions) => run(process.execPath, [BIN, ...args], options);

export const jsonLines = (text: string) =>
  text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));

/** Writes files into the running test's own folder, and returns that folder. */
export function folderWith(files: Record<string, string | Uint8Array> = {}) {
  const folder = test.info().outputPath('files');
  mkdirSync(folder, { recursive: true });
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** The environment of a user's own shell, for npm and for another Playwright run. */
export const OUTSIDE_THE_RUNNER = {
  ...Object.fromEntries(
    Object.keys(process.env)
      .filter((name) => /^(TEST_|PW_|PWTEST_|GITHUB_STEP_SUMMARY$|npm_config_local_prefix$)/.test(name))
      .map((name) => [name, undefined]),
  ),
  npm_config_prefer_offline: 'true',
  npm_config_audit: 'false',
  npm_config_fund: 'false',
};
