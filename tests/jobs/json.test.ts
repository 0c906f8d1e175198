import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { compileExtractor } from '../../src/jobs/extract.js';
import { initWrapper } from '../../src/jobs/init/init.js';
import { loadWrapper, readerFor } from '../../src/jobs/load-wrapper.js';
import { planRepair } from '../../src/jobs/repair/repair.js';
import { folderWith, jsonLines, wrapwright } from '../support/cli.js';
import { expect, test } from '../support/demo.js';

const examples = {
  'product.name': ['Fell boot', 'Yard boot'],
  'product.code': 'TT-1001',
  'product.barcode': '90071992547409931',
  'product.price:number': '116',
};
const folder = () => join(folderWith(), 'shop');

async function extract(path, url) {
  const wrapper = await loadWrapper(path);
  const reader = readerFor(wrapper);
  return compileExtractor(wrapper)(await reader.read(url).finally(() => reader.close()));
}

test('a paged API is followed to its end', async ({ demo }) => {
  const dir = folder();
  const made = await initWrapper(dir, `${demo.url}/api/products`, {
    examples: { ...examples, next: '/api/products?page=2' },
  });
  expect(made.sources).toEqual(['product is in the JSON, at products[]', 'next is in the JSON, at next']);
  appendFileSync(join(dir, 'wrapper.yaml'), 'crawl: { follow: { next: . } }\n');
  const output = join(dir, 'out.jsonl');
  const { code, stderr } = await wrapwright(['crawl', dir, '--output', output]);
  expect(code, stderr).toBe(0);
  const lines = jsonLines(readFileSync(output, 'utf8'));
  expect(lines.map(({ data, warnings }) => [data.product.length, warnings])).toEqual(
    [24, 24, 12].map((rows) => [rows, undefined]),
  );
  expect(lines[2].data.product.at(-1)).toMatchObject({ code: 'TT-1060', barcode: '90071992547409990' });
});

for (const path of ['/api/products', '/outlet']) {
  test(`renamed keys are repaired on ${path}`, async ({ demo }) => {
    const [dir, url] = [folder(), demo.url + path];
    const made = await initWrapper(dir, url, { examples });
    expect(made.render).toBe(false);
    const second = await extract(dir, `${url}?page=2`);
    demo.set({ mode: 'restyle' });
    const repair = await planRepair(await loadWrapper(dir), url);
    expect([repair.before.verdict, repair.after.verdict]).toEqual(['changed', 'ok']);
    repair.write();
    expect(repair.after.data).toEqual(made.data);
    expect(await extract(dir, `${url}?page=2`)).toEqual(second);
  });
}

test('a fetched answer is found, and the snapshot keeps no other', async ({ demo }) => {
  const [dir, url] = [folder(), `${demo.url}/live/outlet`];
  const made = await initWrapper(dir, url, { examples });
  expect(made.sources).toEqual(['product is in the JSON that the page fetches from /api/products, at products[]']);
  const snapshot = join(dir, 'snapshots/live-outlet.html');
  expect(readFileSync(snapshot, 'utf8').match(/data-fetched-from="[^"]*"/g)).toEqual([
    'data-fetched-from="/api/products"',
  ]);
  expect((await extract(dir, snapshot)).data).toEqual(made.data);
  const { data } = await extract(dir, `${url}?page=3`);
  expect([data.product.length, data.product[0].code]).toEqual([12, 'TT-1049']);
});

test("learn adds the answer that holds a new example, and a search's answer replaces the one before", async ({
  serve,
}) => {
  const page = `<input id=q><p id=n></p><script>
    const show = async (q) => { n.textContent = (await (await fetch('/find?q=' + q)).json()).hits.length + ' for ' + q };
    show('all'); q.onchange = () => show(q.value);</script>`;
  const hits = (...codes) => JSON.stringify({ hits: codes.map((code) => ({ code })) });
  const { url } = await serve({
    '/': page,
    '/find?q=all': hits('A-1', 'A-2'),
    '/find?q=moss': hits('M-1', 'M-2', 'M-3'),
  });
  const dir = folder();
  await initWrapper(dir, url, { render: true });
  const write = (steps) =>
    writeFileSync(
      join(dir, 'wrapper.yaml'),
      JSON.stringify({
        version: 1,
        url,
        render: true,
        steps,
        patterns: { code: { many: true, examples: [{ value: 'A-1' }] } },
      }),
    );
  write();
  const inCi = await wrapwright(['learn', dir], { env: { CI: 'true' } });
  expect([inCi.code, inCi.stderr]).toEqual([1, expect.stringContaining('In CI the page is not opened')]);
  const { code, stderr } = await wrapwright(['learn', dir], { env: { CI: undefined } });
  expect([code, stderr]).toEqual([0, expect.stringContaining('which was added: /find')]);
  write([{ fill: '#q', value: 'moss' }, { press: 'Tab' }]);
  expect((await extract(dir, url)).data).toEqual({ code: ['M-1', 'M-2', 'M-3'] });
});
