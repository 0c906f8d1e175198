import { join } from 'node:path';
import fc from 'fast-check';
import { parseParamsTable } from '../../src/inputs/params-table.js';
import { loadWrapper } from '../../src/jobs/library.js';
import { addressesOf } from '../../src/wrapper/access/access.js';
import { folderWith, wrapwright } from '../support/cli.js';
import { expect, test } from '../support/server.js';

const PATTERNS = 'patterns: { said: { rule: { css: h1 } } }';
const read = (text: string) => parseParamsTable(text, 'rows.csv', ['term', 'zip']);
const linesOf = (stdout: string) =>
  stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

test('reads a table as people save it', () => {
  for (const text of [
    'term,zip\n"boot, red",007\n',
    'Searches\r\n\r\nTerm;ZIP;\r\nboot, red;007;\r\n;;\r\n',
    'term\tzip\nboot, red\t007',
    '| term | zip |\n|---|---|\n| boot, red | 007 |',
  ])
    expect(read(text)).toEqual([{ term: 'boot, red', zip: '007' }]);
  expect(read('term\nboot, red\n')).toEqual([{ term: 'boot, red' }]);
});

test('names the line of a fault in a table', () => {
  expect(() => read('term,zip\na,1\nboot, red,007')).toThrow(/rows.csv:3.*3 cells, and the header has 2/s);
  expect(() => read('term,zip\na,1\n"b,2\nc,3')).toThrow(/rows.csv:3.*not closed/s);
  expect(() => read('boot\nsock')).toThrow('No column is named "term" or "zip"');
});

test('a cell is only text in an address', () => {
  const isText = (cell: string) => {
    const [address] = addressesOf(
      { url: '/p/-${cell}?q=${cell}&n=1', settings: { baseURL: 'http://a.test' } },
      { cell },
    );
    const { host, pathname, searchParams } = new URL(address!);
    expect([host, decodeURIComponent(pathname), ...searchParams.values()]).toEqual([
      'a.test',
      `/p/-${cell}`,
      cell,
      '1',
    ]);
  };
  fc.assert(fc.property(fc.string({ unit: fc.constantFrom(...'/?#&=%+ é.\\', '${cell}') }), isText), { seed: 1 });
  expect(() => addressesOf({ url: 'http://a.test/p/${cell}' }, { cell: '..' })).toThrow('bad-param');
});

test("reads the wrapper's own address for each row, from a saved session", async ({ serve }) => {
  const site = await serve(({ url, headers }, response) =>
    response.setHeader('content-type', 'text/html').end(`<h1>${url} ${headers.cookie}</h1>`),
  );
  const cwd = folderWith({
    'w/wrapper.yaml': `version: 1\nurl: /find?q=\${term}\n${PATTERNS}`,
    'rows.csv': 'term,note\na b,x\nc,y',
    'session.json': JSON.stringify({ cookies: [{ name: 'id', value: '7', domain: '127.0.0.1' }] }),
  });
  const flags = ['--params', 'rows.csv', '--base-url', site.url, '--storage-state', 'session.json'];
  expect(linesOf((await wrapwright(['extract', 'w', ...flags], { cwd })).stdout)).toMatchObject([
    { params: { term: 'a b', note: 'x' }, data: { said: '/find?q=a%20b id=7' } },
    { params: { term: 'c', note: 'y' }, data: { said: '/find?q=c id=7' } },
  ]);
  const wrapper = await loadWrapper(join(cwd, 'w'));
  const settings = { baseURL: site.url, params: { term: 'd' }, storageState: join(cwd, 'session.json') };
  expect((await wrapper.fetch(undefined, settings)).data).toEqual({ said: '/find?q=d id=7' });
  await expect(wrapper.fetch()).rejects.toThrow('missing-param');
  await expect(wrapper.fetch(join(cwd, 'rows.csv'))).rejects.toThrow('bad-url');
});

test('searches that a site keeps in its session are not mixed up', async ({ serve }) => {
  let latest = '';
  const site = await serve({
    '/': { headers: { 'set-cookie': 'id=1' }, body: '<form action="/find"><input name="q"></form>' },
    '/find': ({ url }, response) => {
      latest = url!.replace(/.*=/, '');
      setTimeout(() => response.writeHead(302, { location: '/results' }).end(), 300);
    },
    '/results': (_, response) => response.setHeader('content-type', 'text/html').end(`<h1>${latest}</h1>`),
  });
  const cwd = folderWith({
    'w/wrapper.yaml': `version: 1\nrender: true\nsteps: [{ fill: input, value: "\${q}" }, { press: Enter }]\nready: h1\n${PATTERNS}`,
    'rows.csv': 'q\na\nb\nc',
    'inputs.txt': `url\r\n# The form\r\n${site.url}/\r\n\r\n`,
  });
  const { stdout } = await wrapwright(['extract', 'w', '--inputs', 'inputs.txt', '--params', 'rows.csv'], { cwd });
  expect(linesOf(stdout).map(({ data }) => data?.said)).toEqual(['a', 'b', 'c']);
});
