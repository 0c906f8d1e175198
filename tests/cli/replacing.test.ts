import { cpSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { refuseIfEdited } from '../../src/disk/rewrite-text.js';
import { learnDust } from '../../src/jobs/dust/learn.js';
import { learnWrapper } from '../../src/jobs/library.js';
import { planCopies } from '../../src/jobs/noise/copies.js';
import { openWrapperFolder } from '../../src/store/wrapper-folder.js';
import { folderWith, ROOT, wrapwright } from '../support/cli.js';

const PAGE = '<title>Boot</title><main><h1>Boot</h1><p>A sturdy boot for wet fields and long days.</p></main>';
const ids = Array.from({ length: 12 }, (_, id) => id);
const rowsOf = (id: number) => ['', '&ref=a', '&ref=b', '&ref=c'].map((ref) => `https://a.example/?id=${id}${ref}`);
const TABLE = ids.flatMap((id) => rowsOf(id).map((url) => `${url}\t${id}\n`)).join('');
const read = (...path: string[]) => readFileSync(join(...path), 'utf8');

for (const args of [
  ['types', join(ROOT, 'wrappers/shop'), '--output'],
  ['dust', 'clusters', 'page.html', '--output'],
  ['dust', 'learn', 'urls.tsv', '--output'],
  ['dust', 'learn', 'urls.tsv', '--output', 'rules.yaml', '--report'],
]) {
  test(`${args[0]} … ${args.slice(-2).join(' ').replace(ROOT, '')} leaves another file alone`, async () => {
    const cwd = folderWith({ 'page.html': PAGE, 'urls.tsv': TABLE, mine: 'My notes\n' });
    const refused = await wrapwright([...args, 'mine'], { cwd });
    expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining('mine  not-our-file') });
    expect(read(cwd, 'mine')).toBe('My notes\n');
  });
}

for (const command of ['dust clusters', 'noise learn']) {
  test(`${command} keeps its earlier result when most pages fail`, async () => {
    const cwd = folderWith({ 'a.html': PAGE, 'b.html': PAGE.replaceAll('oot', 'elt'), 'c.html': '', 'd.html': '' });
    const learn = (...pages: string[]) => wrapwright([...command.split(' '), ...pages, '--output', 'out'], { cwd });
    await learn('a.html', 'b.html');
    const before = read(cwd, 'out');
    const second = await learn('a.html', 'c.html', 'd.html');
    expect(second).toMatchObject({ code: 1, stderr: expect.stringContaining('2 of 3 inputs could not be used') });
    expect(read(cwd, 'out')).toBe(before);
  });
}

test('good URL rules outlive a doubtful table, and the table a link to it', async () => {
  const folder = folderWith({
    good: TABLE,
    guessed: `url\ttitle\n${TABLE}`,
    unique: ids.map((id) => `${rowsOf(id)[0]}\t${id}\n`).join(''),
  });
  const learn = (table: string, output = 'rules.yaml') =>
    learnDust(join(folder, table), { output: join(folder, output) });
  await learn('good');
  const before = read(folder, 'rules.yaml');
  await learn('good');
  for (const table of ['guessed', 'unique']) await expect(learn(table)).rejects.toThrow('earlier-file-kept');
  expect(read(folder, 'rules.yaml')).toBe(before);
  symlinkSync(join(folder, 'good'), join(folder, 'link'));
  await expect(learn('good', 'link')).rejects.toThrow('output-is-input');
});

test('filters outlive a learning in which most examples fail', async () => {
  const examples = '[{ page: snapshots/a.html, value: Boot }]';
  const folder = folderWith({
    'wrapper.yaml': `version: 1\npatterns: { name: { examples: ${examples} } }`,
    'snapshots/a.html': PAGE,
  });
  await learnWrapper(folder);
  const before = read(folder, 'filters.yaml');
  writeFileSync(join(folder, 'snapshots/a.html'), '<h1>Access denied</h1>');
  await expect(learnWrapper(folder)).rejects.toThrow(/example-not-found.*earlier-file-kept/s);
  expect(read(folder, 'filters.yaml')).toBe(before);
});

test('cleaned copies replace earlier copies, and nothing else', () => {
  const folder = folderWith({ 'in/a.html': PAGE, 'in/b.html': PAGE, 'out/b.html': 'Mine' });
  const plan = (...names: string[]) =>
    planCopies(
      names.map((name) => join(folder, 'in', name)),
      join(folder, 'out'),
    );
  plan('a.html');
  cpSync(join(folder, 'in/a.html'), join(folder, 'out/a.html'));
  expect(() => plan('a.html', 'b.html')).toThrow('b.html  not-our-file');
  rmSync(join(folder, 'out/b.html'));
  expect(plan('a.html', 'b.html').size).toBe(2);
});

test('an edit that was saved meanwhile is noticed', () => {
  const folder = folderWith({ 'wrapper.yaml': 'version: 1\npatterns: { name: { rule: { css: h1 } } }\n' });
  const { file, savedText } = openWrapperFolder(folder);
  refuseIfEdited(file, savedText);
  writeFileSync(file, `${savedText}# Mine\n`);
  expect(() => refuseIfEdited(file, savedText)).toThrow('edited-meanwhile');
});
