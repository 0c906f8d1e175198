import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import * as fixtures from '../../dist/fixtures/index.js';
import { BIN, folderWith, ROOT, run, wrapwright } from '../support/cli.js';
import { MANUAL, readDoc } from '../support/docs.js';

// Scripts rely on these: a name may join the lists, and never leave them.
const FLAGS = {
  init: '--auto --follow --list --no-robots --example --render --no-render --storage-state',
  snapshot: '--name --overwrite --refresh --retire --param --base-url --storage-state',
  learn: '--param --base-url --storage-state',
  extract: '--jobs --format --rows --strict --inputs --params --param --base-url --storage-state',
  explain: '--pattern --format --param --base-url --storage-state',
  types: '--name -o --output',
  check:
    '--jobs --format --fail-on --sample --no-robots --report --history --alerts --param --base-url --storage-state',
  repair: '--write --retire --format --param --base-url --storage-state',
  record: '--render --param --base-url --storage-state',
  codegen: '--param --base-url --storage-state',
  import: '--param --base-url --storage-state',
  clean: '--jobs --format --with --site --explain --storage-state',
  'noise learn': '-o --output --render --storage-state',
  'noise scan': '--jobs --format --render --filter-list --block --alerts --storage-state',
  'noise accept': '',
  'noise eval': '--format --report --seed --jobs',
  'dust clusters': '--jobs -o --output --storage-state',
  'dust learn': '-o --output --report -k --k --min-support --max-false-positive-rate --no-lifts',
  'dust apply': '',
  crawl: `-o --output --sitemap --queue --state --fresh --retry-failed --no-pause --host --include --exclude --max-pages
    --max-depth --max-empty-pages --delay --concurrency --retries --no-robots --rules --save-rules --save-clusters --no-dust
    --dust --allow-fewer --inputs --params --param --base-url --storage-state`,
  worker: '--queue --pages-at-once --storage-state',
  export: '--rows --join -o --output --force',
  diff: '--rows --join --key --fields --ignore --format --report --alerts',
};
const TEST_EXPORTS = `SpecWrapper Snapshots WrapperSpecOptions Wrappers WrapwrightFixtures WrapwrightOptions
  defineWrapperSpecs expect test`;
const MATCHERS = 'toBeFreeOfInjectedNoise toCanonicalizeTo toExtract toHaveMainContent toKeepLayout';

const wordsOf = (text: string): string[] => text.match(/\S+/g) ?? [];

test('the commands and their flags are as listed, and the docs name all of them', async () => {
  const docs = MANUAL.map(readDoc).join('\n');
  const commandsIn = (help: string) => help.split('Commands:')[1]?.match(/(?<=^ {2})(?!help|wrapwright)[a-z]+/gm) ?? [];
  const found: Record<string, string[]> = {};
  const visit = async (words: string[]) => {
    const { stdout } = await wrapwright([...words, '--help']);
    for (const name of commandsIn(stdout)) await visit([...words, name]);
    if (!commandsIn(stdout).length)
      found[words.join(' ')] = (stdout.match(/^ {2}(?!-h,)(-\w, )?--[a-z-]+/gm) ?? [])
        .flatMap((flags) => wordsOf(flags.replace(',', '')))
        .sort();
  };
  await visit([]);
  expect(found).toEqual(
    Object.fromEntries(Object.entries(FLAGS).map(([name, flags]) => [name, wordsOf(flags).sort()])),
  );
  const names = [...Object.keys(found), ...Object.values(found).flat()].filter((name) => !/^-\w$/.test(name));
  expect(names.filter((name) => !new RegExp(`${name}(?![\\w-])`).test(docs))).toEqual([]);
});

test('the exports and matchers of wrapwright/test are as listed', () => {
  const declarations = readDoc('dist/fixtures/index.d.ts');
  const lists = [...declarations.matchAll(/^export (?:type )?\{(.*?)\}/gm)];
  const declared = lists.flatMap(([, names]) => names.match(/\b(?!type\b)\w+/g) ?? []);
  expect([...new Set([...declared, ...Object.keys(fixtures)])].sort()).toEqual(wordsOf(TEST_EXPORTS).sort());
  expect([...new Set(declarations.match(/\bto[A-Z]\w+/g))]).toEqual(wordsOf(MATCHERS));
});

test('a command that needs no browser loads no Playwright', async () => {
  const cwd = folderWith({
    'report.cjs': `process.on('exit', () => console.error(Object.keys(require.cache).filter((file) => /playwright/.test(file)).length));`,
  });
  const loadedBy = async (...args: string[]) =>
    Number((await run(process.execPath, ['--require', './report.cjs', BIN, ...args], { cwd })).stderr.match(/\d+\n$/));
  const [wrapper, page] = ['', 'snapshots/page-1.html'].map((path) => join(ROOT, 'tests/samples/v1/wrapper', path));
  expect([await loadedBy('extract', wrapper, page), await loadedBy('clean', page)]).toEqual([0, 0]);
  expect(await loadedBy('init', 'w', page, '--render')).toBeGreaterThan(0);
});
