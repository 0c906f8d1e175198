import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { ensurePackages } from '../../scripts/setup/packages.mjs';
import { addHeadlessShell, ensureChromium, ensureTestPrograms } from '../../scripts/setup/programs.mjs';
import { folderWith } from '../support/cli.js';

const APT_PACKAGES = { chromium: 'chromium', xvfb: 'Xvfb', 'redis-server': 'redis-server', openssl: 'openssl' };

/** A machine on which nothing is really installed. Commands that match `failing` fail. */
function pretendMachine({ platform = 'linux', isRoot = true, programs = ['apt-get'], failing = /^$/ } = {}) {
  const present = new Set(programs);
  const commands: string[] = [];
  const messages: string[] = [];
  const probe = (command) => !failing.test(command);
  const run = (command) => {
    commands.push(command);
    if (!probe(command)) return false;
    if (command.includes(' install ')) for (const word of command.split(' ')) present.add(APT_PACKAGES[word]);
    return true;
  };
  const has = (program) => present.has(program);
  return { platform, isRoot, has, run, probe, say: (message) => messages.push(message), commands, messages };
}

const getChromium = (machine) => ensureChromium(() => machine.has('chromium'), machine);

const LOCK = {
  'package-lock.json': JSON.stringify({
    packages: {
      '': { version: '0.1.0' },
      'node_modules/yaml': { version: '2.0.0' },
      'node_modules/other-platform': { version: '1.0.0', optional: true },
    },
  }),
};
const yamlAt = (version, folder = 'node_modules') => ({ [`${folder}/yaml/package.json`]: JSON.stringify({ version }) });

for (const [state, files, installs] of [
  ['missing', {}, 1],
  ['older than the lock file', yamlAt('1.9.0'), 1],
  ['as locked', yamlAt('2.0.0'), 0],
] as const) {
  test(`packages that are ${state} are ${installs ? 'installed' : 'left alone'}`, () => {
    const machine = pretendMachine();
    ensurePackages(folderWith({ ...LOCK, ...files }), machine);
    expect(machine.commands).toEqual(Array(installs).fill(expect.stringMatching(/^npm ci /)));
    expect(machine.messages).toHaveLength(installs);
  });
}

test('a linked node_modules is never replaced', () => {
  const root = folderWith({ ...LOCK, ...yamlAt('1.9.0', 'shared') });
  symlinkSync(join(root, 'shared'), join(root, 'node_modules'), 'junction');
  const machine = pretendMachine();
  ensurePackages(root, machine);
  expect(machine.commands).toEqual([]);
  expect(machine.messages.join()).toContain('it is a link');
});

test('a failed install stops the set-up', () => {
  expect(() => ensurePackages(folderWith(LOCK), pretendMachine({ failing: /npm/ }))).toThrow('then run: npm ci');
});

test('a machine that has every program runs and says nothing', () => {
  const machine = pretendMachine({ programs: ['apt-get', 'chromium', 'Xvfb', 'redis-server', 'openssl'] });
  getChromium(machine);
  ensureTestPrograms(machine);
  expect([...machine.commands, ...machine.messages]).toEqual([]);
});

test("Playwright's Chromium comes with its libraries", () => {
  const machine = pretendMachine();
  getChromium(machine);
  expect(machine.commands).toEqual(['npx playwright install chromium', 'npx playwright install-deps chromium']);
});

test('without the download, apt-get installs Chromium, through sudo if need be', () => {
  for (const isRoot of [true, false]) {
    const machine = pretendMachine({ isRoot, failing: /playwright|update/ });
    getChromium(machine);
    expect(machine.commands.at(-1)).toMatch(/apt-get .* install .* chromium$/);
    expect(machine.commands.at(-1)?.startsWith('sudo -n ')).toBe(!isRoot);
  }
});

for (const [platform, programs, advice] of [
  ['linux', ['apt-get'], 'sudo apt-get install chromium'],
  ['linux', ['dnf'], 'sudo dnf install chromium'],
  ['linux', [], "Install chromium with your system's package manager"],
  ['darwin', [], 'brew install --cask google-chrome'],
  ['win32', [], 'winget install Google.Chrome'],
] as const) {
  test(`where it may not install Chromium, it says: ${advice}`, () => {
    const machine = pretendMachine({ platform, programs: [...programs], isRoot: false, failing: /playwright|sudo/ });
    expect(() => getChromium(machine)).toThrow(advice);
    expect(machine.commands).toEqual(['npx playwright install chromium']);
  });
}

test('only the missing test programs are installed', () => {
  const machine = pretendMachine({ programs: ['apt-get', 'Xvfb'] });
  ensureTestPrograms(machine);
  expect(machine.commands.at(-1)).toMatch(/--no-install-recommends redis-server openssl$/);
  expect(machine.messages).toEqual(['installing redis-server openssl with apt-get.']);
});

test('a test program that cannot be installed is named with its command', () => {
  const machine = pretendMachine({ platform: 'darwin', isRoot: false, programs: [] });
  ensureTestPrograms(machine);
  expect(machine.messages).toEqual([expect.stringMatching(/^redis-server is missing.* Run: brew install redis$/)]);
});

test("the headless shell joins the system's Chromium, where apt-get has one", () => {
  const installedOn = (programs: string[], failing?: RegExp) => {
    const machine = pretendMachine({ programs: ['apt-get', ...programs], failing });
    addHeadlessShell(machine);
    return machine.commands.at(-1)?.split(' ').at(-1);
  };
  expect(installedOn(['chromium'])).toBe('chromium-headless-shell');
  expect(installedOn(['chromium'], /apt-cache/)).toBeUndefined();
  expect(installedOn(['chromium', 'chromium-headless-shell'])).toBeUndefined();
  expect(installedOn([])).toBeUndefined();
});
