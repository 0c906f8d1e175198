import { readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { MOST_PAGE_BYTES } from '../../src/base/limits.js';
import { formatSiteModel, parseSiteModel } from '../../src/dust/site-model.js';
import { planCopies, writeWithoutInjections } from '../../src/jobs/noise/copies.js';
import { findInjectedNoise } from '../../src/jobs/noise/scan.js';
import { parsePage } from '../../src/page/parse/parse.js';
import { withSnapshotHeader } from '../../src/page/parse/snapshot-header.js';
import { acceptFindings, loadSiteModel, saveSiteModel } from '../../src/store/site-model.js';
import { SCRIPT, shopModel, shopPage, shopPages, shopScanner } from '../dust/injected/shop.js';
import { folderWith, jsonLines, ROOT, wrapwright } from '../support/cli.js';
import { expect, test } from '../support/server.js';

const MODEL = formatSiteModel(shopModel());
const hacked = shopPage({ added: SCRIPT });

test('learn, scan, accept and scan again', async () => {
  const pages = Object.fromEntries(shopPages.map((html, n) => [`pages/${n}.html`, html]));
  const cwd = folderWith({ ...pages, 'fine.html': shopPage(), 'hacked.html': hacked });
  expect(await wrapwright(['noise', 'learn', 'pages', '--output', 'site.yaml'], { cwd })).toMatchObject({ code: 0 });
  expect(readFileSync(join(cwd, 'site.yaml'), 'utf8')).toBe(MODEL);

  const scan = (...rest: string[]) =>
    wrapwright(['noise', 'scan', 'site.yaml', 'fine.html', 'hacked.html', ...rest], { cwd });
  const found = await scan('gone.html', '--format', 'jsonl');
  expect(found.code).toBe(1);
  expect(jsonLines(found.stdout)).toMatchObject([
    { source: 'fine.html', findings: [] },
    { source: 'hacked.html', findings: [{ kind: 'script', path: '/html/body/div[2]/script', html: SCRIPT }] },
    { source: 'gone.html', error: { code: 'cannot-read' } },
  ]);

  await wrapwright(['noise', 'accept', 'site.yaml', 'script:stats.example'], { cwd });
  expect(await scan()).toEqual({ code: 0, stdout: '', stderr: 'No findings on 2 pages.\n' });
});

test('the text form keeps control characters of a page off the terminal', async () => {
  const cwd = folderWith({ 'site.yaml': MODEL });
  const stdin = shopPage({ added: '<script src="//stats.example/\x1b[2J"></script>' });
  const { code, stdout } = await wrapwright(['noise', 'scan', 'site.yaml', '-'], { cwd, stdin });
  expect(code).toBe(1);
  expect(stdout).toContain('The site takes no scripts from stats.example. [script:stats.example]');
  expect(stdout).not.toContain('\x1b');
});

test('--block writes files, addresses and standard input without their findings', async ({ serve }) => {
  const latin = (html: string) => Buffer.from(html.replace('€', 'é'), 'latin1');
  const { url, requests } = await serve({ '/boots/': latin(hacked) });
  const cwd = folderWith({
    'site.yaml': MODEL,
    'in/a/index.html': latin(hacked),
    'in/b/index.html.gz': gzipSync(latin(shopPage())),
  });
  const inputs = ['in', `${url}/boots/?key=secret`, `${url}/boots/?page=2`, '-'];
  const args = ['noise', 'scan', 'site.yaml', ...inputs, '--block', 'out', '--format', 'jsonl'];
  const copies = jsonLines((await wrapwright(args, { cwd, stdin: latin(hacked) })).stdout).map((line) => line.blocked);
  const host = new URL(url).host.replace(':', '_');
  const names = [
    'a/index.html',
    'b/index.html',
    `${host}/boots/index.html`,
    `${host}/boots/index-2.html`,
    'stdin.html',
  ];
  expect(copies).toEqual(names.map((name) => join('out', name)));
  for (const copy of copies) expect(readFileSync(join(cwd, copy))).toEqual(latin(shopPage()));
  expect(requests).toHaveLength(2);
});

test('--block holds standard input to the size limit of a page', async () => {
  const args = ['noise', 'scan', 'site.yaml', '-', '--block', 'out'];
  const stdin = Buffer.alloc(MOST_PAGE_BYTES + 1, '<');
  expect((await wrapwright(args, { cwd: folderWith({ 'site.yaml': MODEL }), stdin })).stderr).toContain('too-large');
});

test('the copy of a file that was rendered is cut from its frozen form', () => {
  const folder = folderWith({ 'a.html': shopPage() });
  const frozen = (html: string) => withSnapshotHeader(html, { rendered: true });
  writeWithoutInjections(parsePage(frozen(hacked)), join(folder, 'a.html'), shopScanner(), join(folder, 'copy.html'));
  expect(readFileSync(join(folder, 'copy.html'), 'utf8')).toBe(frozen(shopPage()));
});

test('an address in place of a page is refused, not scanned as text', async () => {
  await expect(findInjectedNoise('https://shop.example/', shopModel())).rejects.toThrow('This is an address');
});

test('a page that cannot be blocked is still reported, and not written', async () => {
  const cwd = folderWith({ 'site.yaml': MODEL, 'a.html': shopPage({ added: '<body onload="eval(name)">' }) });
  const args = ['noise', 'scan', 'site.yaml', 'a.html', '--block', 'out', '--format', 'jsonl'];
  expect(jsonLines((await wrapwright(args, { cwd })).stdout)).toMatchObject([
    { findings: [{ path: '/html/body/@onload' }], warnings: [{ code: 'cannot-block' }] },
  ]);
  expect(readdirSync(join(cwd, 'out'))).toEqual(['.wrapwright-copies']);
});

test('--block never replaces its input', async () => {
  const cwd = folderWith({ 'site.yaml': MODEL, 'in/a.html': hacked });
  const { code, stderr } = await wrapwright(['noise', 'scan', 'site.yaml', 'in', '--block', 'in'], { cwd });
  expect([code, readdirSync(join(cwd, 'in'))]).toEqual([2, ['a.html']]);
  expect(stderr).toContain('block-in-place');
  symlinkSync(join(cwd, 'in'), join(cwd, 'link'), 'junction');
  expect(() => planCopies([join(cwd, 'in/a.html')], join(cwd, 'link'))).toThrow('block-in-place');
});

test('filter lists come from the model and from the command line, in threads too', async () => {
  const page = shopPage({ added: '<p class="one">A</p><p class="two">B</p>' });
  const cwd = folderWith({
    'model/site.yaml': MODEL.replace('filterLists: []', 'filterLists: [one.txt]'),
    'model/one.txt': '[Adblock Plus 2.0]\r\n! Ours\r##.one\r',
    'two.txt': Buffer.from('\ufeff##p[class^="tw"]', 'utf16le'),
    ...Object.fromEntries(Array.from({ length: 50 }, (_, n) => [`in/${n}.html`, page])),
  });
  const flags = ['--filter-list', 'two.txt', '--jobs', '2', '--block', 'out', '--format', 'jsonl'];
  const { stdout } = await wrapwright(['noise', 'scan', 'model/site.yaml', 'in', ...flags], { cwd });
  expect(jsonLines(stdout).map(({ findings }) => findings.length)).toEqual(Array(50).fill(2));
  expect(readFileSync(join(cwd, 'out/49.html'), 'utf8')).toBe(shopPage());
});

test("accepting and learning again keep the owner's comments and rows", () => {
  const edited = MODEL.replace('knownNoise: []', 'knownNoise:\n  - text: "007" # seen in May');
  const file = join(folderWith({ 'site.yaml': edited }), 'site.yaml');
  acceptFindings(file, ['script:a.example']);
  acceptFindings(file, ['script:a.example', 'frame:b.example']);
  const accepted = edited.replace('accepted: []', 'accepted:\n  - script:a.example\n  - frame:b.example');
  expect(readFileSync(file, 'utf8')).toBe(accepted);
  saveSiteModel(file, { ...shopModel(), inlineCode: ['0123456789ab'] });
  expect(readFileSync(file, 'utf8')).toBe(accepted.replace(shopModel().inlineCode.join(), '0123456789ab'));
});

test('learning does not replace a file that is no site model', () => {
  const file = join(folderWith({ 'wrapper.yaml': 'version: 1\npatterns: {}\n' }), 'wrapper.yaml');
  expect(() => saveSiteModel(file, shopModel())).toThrow(/not-a-site-model/);
});

test('faults in a model, an id or a filter list are named', async () => {
  const faults = [
    ['version: 1', 'version: 2', /newer-format/],
    ['accepted: []', 'acepted: []', /site\.yaml:5:1 {2}unknown-key[\s\S]*Did you mean "accepted"/],
    ['accepted: []', 'accepted: [stats.example]', /id of a finding/],
    ['knownNoise: []', 'knownNoise: [{ select: "p[" }]', /not a CSS selector/],
    ['knownNoise: []', 'knownNoise: [{ name: x }]', /exactly one of/],
    ['- counter.example', '- counter example', /not a host/],
  ] as const;
  for (const [from, to, message] of faults)
    expect(() => parseSiteModel(MODEL.replace(from, to), 'site.yaml')).toThrow(message);

  const folder = folderWith({ 'site.yaml': MODEL, 'list.txt': '<!doctype html><h1>Not found</h1>' });
  const file = join(folder, 'site.yaml');
  expect(() => acceptFindings(file, ['stats.example'])).toThrow(/bad-finding-id/);
  writeFileSync(file, MODEL.replace('filterLists: []', 'filterLists: [list.txt]'));
  await expect(findInjectedNoise(hacked, file)).rejects.toThrow(/bad-filter-list/);
  writeFileSync(join(folder, 'list.txt'), '# Ads\n0.0.0.0 ads.example\n');
  await expect(findInjectedNoise(hacked, file)).rejects.toThrow(/a hosts file/);
});

test('a version 1 model opens and scans', async () => {
  const model = loadSiteModel(join(ROOT, 'tests/samples/v1/site.yaml'));
  const added = `${SCRIPT}<script src="//accepted.example/a.js"></script><p>Ask for Bob</p>`;
  expect(await findInjectedNoise(shopPage({ added }), model)).toMatchObject([
    { kind: 'script' },
    { kind: 'known-noise' },
  ]);
});
