import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { asyncBufferFromFile, parquetReadObjects } from 'hyparquet';
import Libsql from 'libsql';
import { startDemo } from '../../demo/site.mjs';
import { openLineFile, Spool } from '../../src/disk/line-file.js';
import { diffTables } from '../../src/jobs/table/diff.js';
import { exportTable, readTable } from '../../src/jobs/table/export.js';
import { writeCrawlRun } from '../../src/store/crawl-files.js';
import { openRun } from '../../src/store/run-files.js';
import { test } from '../support/alerts.js';
import { folderWith, jsonLines, ROOT, wrapwright } from '../support/cli.js';
import { expect } from '../support/server.js';

const jsonl = (lines) => lines.map((line) => `${JSON.stringify(line)}\n`).join('');
const page = (tool: object[], more = {}) => ({ source: 'https://tools.example/', url: null, data: { tool }, ...more });
const FAILED = { source: 'b.html', error: { code: 'cannot-read', message: 'Gone.' } };
const query = (file: string, sql: string) => new Libsql(file).prepare(sql).all();

test('a crawl becomes one table, and the next day gives exactly the changes', async ({ serve, webhook }) => {
  const demo = await startDemo({ size: 30 });
  let edit = (_path: string, html: string): string | undefined => html;
  const { url } = await serve(async (request, response) => {
    const answer = await fetch(demo.url + request.url);
    const html = edit(request.url!, (await answer.text()).replaceAll(demo.url, url));
    response.writeHead(html === undefined ? 404 : answer.status, { 'content-type': 'text/html; charset=utf-8' });
    response.end(html);
  });
  const cwd = folderWith();
  const run = (...args: string[]) => wrapwright(args, { cwd, env: webhook.env });
  const crawl = () => run('crawl', join(ROOT, 'wrappers/shop'), `${url}/catalogue`, '--output', 'shop.jsonl');
  const diff = (...more: string[]) => run('diff', 'shop.jsonl', '--join', 'product.link', '--format', 'jsonl', ...more);

  await crawl();
  const exported = await run('export', 'shop.jsonl', '--join', 'product.link', '--output', 'shop.csv');
  expect(exported).toMatchObject({ code: 0, stderr: expect.stringContaining('30 of 30 links matched') });
  const rows = parse(readFileSync(join(cwd, 'shop.csv')), { columns: true, bom: true });
  expect(rows.map((row) => row['product.link'])).toEqual(rows.map((_, index) => `${url}/products/${index + 1}`));
  expect(rows.map((row) => row['product.link.name'])).toEqual(rows.map((row) => row['product.name']));
  expect((await diff()).stderr).toContain('no-earlier-run');

  await crawl();
  expect(await diff('--alerts', 'alerts.json')).toMatchObject({ code: 0, stdout: '' });

  edit = (path, html) => {
    if (path === '/products/26') return html.replaceAll('Vale boot', 'Dale boot');
    return path === '/catalogue' ? html.replace('£116.00', '£99.00').replace('£153.50', '£160.00') : html;
  };
  await crawl();
  const { code, stdout } = await diff('--alerts', 'alerts.json', '--report', 'changes.html');
  expect(code).toBe(1);
  expect(jsonLines(stdout).map(({ change, key, fields }) => [change, key, fields])).toEqual([
    ['changed', `${url}/products/1`, { 'product.price': { old: 116, new: 99 } }],
    ['changed', `${url}/products/2`, { 'product.price': { old: 153.5, new: 160 } }],
    ['changed', `${url}/products/26`, { 'product.link.name': { old: 'Vale boot', new: 'Dale boot' } }],
  ]);
  expect(readFileSync(join(cwd, 'changes.html'), 'utf8')).toContain('<h1>3 changes</h1>');
  await diff('--alerts', 'alerts.json');
  expect(webhook.posts.map(({ alerts }) => alerts.length)).toEqual([1]);
  expect(webhook.posts[0].text).toContain('116 → 99');

  const changed = edit;
  edit = (path, html) => (path.includes('page=2') || path === '/products/3' ? undefined : changed(path, html));
  await crawl();
  expect(await diff()).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining('6 old records not seen'),
  });
  await demo.close();
});

test.describe('formats', () => {
  const HOSTILE = 'x"); DROP TABLE tool; -- =1';
  const tools = [
    { name: '=1+1', Name: '007', cost: 1.5, stock: 3, sale: true, day: '2026-03-01', at: '2026-03-01T10:00:00+01:00' },
    { name: 'é "😀",\n<b>', Name: '1e3', cost: null, stock: 2 ** 40, sale: false, day: null, at: null },
  ].map((tool, index) => ({
    ...tool,
    tag: [['a', 'b'], []][index],
    part: [[{ size: [1, 2] }, { size: [] }], []][index],
  }));
  const patterns = { tool: { many: true, patterns: { name: {}, day: { type: 'date' }, at: { type: 'date' } } } };

  async function exported(name: string) {
    const text = jsonl([page(tools, { wrapper: 'list', referrer: null, params: { [HOSTILE]: HOSTILE } })]);
    const folder = folderWith({ 'tools.jsonl': text });
    const [input, output] = ['tools.jsonl', name].map((file) => join(folder, file));
    const wrappers = { list: { patterns, follow: {}, records: 2 } };
    const run = {
      startedAt: '',
      endedAt: '',
      complete: true,
      reasons: [],
      pages: 1,
      records: 2,
      starts: [],
      bounds: '',
    };
    writeCrawlRun(input, { ...run, bytes: Buffer.byteLength(text), wrapper: 'list', wrappers });
    // The second time replaces the first.
    for (let time = 0; time < 2; time++) await exportTable(input, { output });
    return { output, rows: (await readTable(input)).rows };
  }

  test('Parquet gives back the values and types', async () => {
    const { output, rows } = await exported('t.parquet');
    const dated = { 'tool.day': new Date('2026-03-01'), 'tool.at': new Date('2026-03-01T09:00Z') };
    expect(await parquetReadObjects({ file: await asyncBufferFromFile(output) })).toEqual([
      { ...rows[0], ...dated },
      rows[1],
    ]);
    expect(rows[0]).toMatchObject({
      [`params.${HOSTILE}`]: HOSTILE,
      'tool.part.size': [[1, 2], []],
      'tool.sale': true,
    });
  });

  test('SQLite gives back the values and types, and keeps the other tables', async () => {
    new Libsql(join(folderWith(), 't.sqlite')).exec("CREATE TABLE notes (text); INSERT INTO notes VALUES ('mine')");
    const { output } = await exported('t.sqlite');
    expect(query(output, 'SELECT * FROM notes')).toEqual([{ text: 'mine' }]);
    const columns = query(output, "SELECT name, type FROM pragma_table_info('tool')");
    const [first, second] = query(output, 'SELECT * FROM tool');
    expect(columns.slice(2).map(({ name, type }) => [name, type, first[name], second[name]])).toEqual([
      [`params.${HOSTILE}`, 'TEXT', HOSTILE, HOSTILE],
      ['tool.name', 'TEXT', '=1+1', tools[1].name],
      ['tool.day', 'DATE', '2026-03-01', null],
      ['tool.at', 'DATETIME', tools[0].at, null],
      ['tool.Name_2', 'TEXT', '007', '1e3'],
      ['tool.cost', 'REAL', 1.5, null],
      ['tool.stock', 'INTEGER', 3, 2 ** 40],
      ['tool.sale', 'BOOLEAN', 1, 0],
      ['tool.tag', 'JSON', '["a","b"]', '[]'],
      ['tool.part.size', 'JSON', '[[1,2],[]]', '[]'],
    ]);
  });

  test('CSV runs no formula, and flat JSON Lines are the rows', async () => {
    const text = readFileSync((await exported('t.csv')).output, 'utf8');
    expect(text[0]).toBe('\ufeff');
    expect(parse(text, { columns: true, bom: true })).toMatchObject([
      { 'tool.name': "'=1+1", 'tool.tag': 'a; b', [`params.${HOSTILE}`]: HOSTILE },
      { 'tool.name': tools[1].name, 'tool.cost': '' },
    ]);
    const { output, rows } = await exported('t.jsonl');
    expect(jsonLines(readFileSync(output, 'utf8'))).toEqual(rows);
  });

  test('the report shows page text as text', async () => {
    const files = { a: jsonl([page([{ id: 1, name: 'a' }])]), b: jsonl([page([{ id: '<i>', name: '<script>' }])]) };
    const cwd = folderWith(files);
    await wrapwright(['diff', 'a', 'b', '--report', 'r.html'], { cwd });
    expect(readFileSync(join(cwd, 'r.html'), 'utf8')).toMatch(/^(?!.*<(script|i)>).*&lt;script&gt;/s);
  });
});

test('bad input is named, and leaves no output', async () => {
  const good = jsonl([page([{ id: 1 }]), page([{ id: 2 }])]);
  const files = {
    good,
    torn: good.slice(0, -9),
    comma: good.replace(/\n$/, ',\n'),
    package: '{\n"name": "x"\n}',
    table: 'a,b\n1,2\n',
    none: jsonl([FAILED]),
  };
  const folder = folderWith(files);
  for (const [name, rows, message] of [
    ['torn', 'tool', /torn:2 {2}torn-line\nThe last line is cut short/],
    ['comma', 'tool', /comma:2 {2}torn-line\nThis line is not whole JSON/],
    ['package', 'tool', /package:1 {2}not-an-output/],
    ['table', 'tool', /table:1 {2}not-an-output/],
    ['good', 'tools', /unknown-pattern.*Did you mean "tool"/s],
    ['none', 'tool', /no-pages.*b\.html/s],
    ['absent', 'tool', /no such file/],
  ] as const) {
    await expect(exportTable(join(folder, name), { rows, output: join(folder, 'out.csv') })).rejects.toThrow(message);
  }
  expect(readdirSync(folder).sort()).toEqual(Object.keys(files).sort());
});

test('no table is replaced by less from an incomplete run, and no other file at all', async () => {
  const folder = folderWith({ 'in.jsonl': jsonl([page([{ id: 1 }, { id: 2 }])]) });
  const [input, partial] = [join(folder, 'in.jsonl'), [page([{ id: 1 }]), FAILED]];
  await expect(exportTable(input, { output: input })).rejects.toThrow('output-is-input');
  for (const ending of ['csv', 'jsonl', 'sqlite', 'parquet']) {
    const [output, mine] = ['out', 'mine'].map((name) => join(folder, `${name}.${ending}`));
    await exportTable(input, { output });
    await expect(exportTable(partial, { output })).rejects.toThrow('Its 2 rows are kept');
    expect((await exportTable(partial, { output, force: true })).rows).toBe(1);
    writeFileSync(mine, readFileSync(input));
    await expect(exportTable(input, { output: mine })).rejects.toThrow('not-our-file');
    expect(readFileSync(mine)).toEqual(readFileSync(input));
  }
});

test('the stored sample of a crawl opens with its record and addresses', () => {
  const run = openRun(join(ROOT, 'tests/samples/v2/crawl/out.jsonl'));
  expect(run.wrappers?.site.follow).toEqual({ links: 'site' });
  expect(run.addresses?.at(0)).toEqual({ start: 'http://site.example/0', wrapper: 'site' });
  run.close();
});

test('a file as Windows saves it is the same run', async () => {
  const text = jsonl([page([{ id: 'é' }]), page([{ id: 'b' }])]);
  const saved = Buffer.from(`\ufeff${text.replace('\n', '\r').replace('\n', '\r\n\r\n')}`, 'utf16le');
  const folder = folderWith({ clean: text, saved });
  const { changes, counts } = await diffTables(join(folder, 'clean'), join(folder, 'saved'));
  expect([changes, counts.unchanged]).toEqual([[], 2]);
});

test('lines that are too many for memory are read back from disk', () => {
  const texts = Array.from({ length: 180 }, (_, index) => `${index}é`.repeat(25_000));
  const spool = new Spool();
  for (const text of texts) spool.push(text);
  const file = openLineFile(join(folderWith({ large: texts.join('\n') }), 'large'));
  for (const lines of [spool, file]) {
    expect([lines.length, texts.every((text, index) => lines.at(index) === text)]).toEqual([180, true]);
    lines.close();
  }
});
