import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Browser, chromium, expect } from '@playwright/test';
import { findChromium, QUIET_ARGUMENTS } from '../../src/browser/chromium.js';
import { folderWith, wrapwright } from '../support/cli.js';

const firstLine = (...path: string[]) => readFileSync(join(...path), 'utf8').split('\n')[0]!;

/** Runs a command that opens a window, on a screen of its own. `person` gets the first browser that it starts. */
export async function runOnScreen(args: string[], person: (browser: Browser) => Promise<void>) {
  const cwd = folderWith({
    'browser.sh': `#!/bin/sh
      for option; do case "$option" in --user-data-dir=*) echo "\${option#*=}" >> "$(dirname "$0")/profiles";; esac; done
      exec "${findChromium()}" --remote-debugging-port=0 ${QUIET_ARGUMENTS.map((one) => `'${one}'`).join(' ')} "$@"`,
  });
  chmodSync(join(cwd, 'browser.sh'), 0o755);
  const screen = spawn('Xvfb', ['-displayfd', '1', '-nolisten', 'tcp', '-screen', '0', '1400x1000x24']);
  try {
    const [number] = await once(screen.stdout, 'data');
    const env = { DISPLAY: `:${String(number).trim()}`, WRAPWRIGHT_CHROMIUM: join(cwd, 'browser.sh') };
    const running = wrapwright(args, { cwd, env });
    const port = () => firstLine(firstLine(cwd, 'profiles'), 'DevToolsActivePort');
    await expect(() => expect(port()).toMatch(/^\d+$/)).toPass({ timeout: 60_000 });
    await person(await chromium.connectOverCDP(`http://127.0.0.1:${port()}`));
    return await running;
  } finally {
    screen.kill();
  }
}

/** Waits for the window with this title. */
export async function windowOf(browser: Browser, title: RegExp) {
  const find = async () => {
    for (const page of browser.contexts().flatMap((context) => context.pages()))
      if (title.test(await page.title().catch(() => ''))) return page;
    return undefined;
  };
  await expect.poll(find, { timeout: 60_000 }).toBeDefined();
  return (await find())!;
}
