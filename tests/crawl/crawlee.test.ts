import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderWith, ROOT, run } from '../support/cli.js';
import { expect, test } from '../support/demo.js';

test('the Crawlee example gives every product, and stands in the docs as it is', async ({ demo }) => {
  demo.set({ size: 30 });
  const [example, cwd] = [join(ROOT, 'docs/examples/crawlee.mjs'), folderWith()];
  const result = await run(process.execPath, [example, join(ROOT, 'wrappers'), `${demo.url}/catalogue`], { cwd });
  expect(result).toMatchObject({ code: 0 });
  const products = JSON.parse(readFileSync(join(cwd, 'products.json'), 'utf8'));
  expect(products).toHaveLength(30);
  const data = expect.objectContaining({ name: 'Fell boot', price: { amount: 116, currency: 'GBP' } });
  expect(products).toContainEqual({ url: `${demo.url}/products/1`, data });
  expect(readFileSync(join(ROOT, 'docs/guides/crawling.md'), 'utf8')).toContain(readFileSync(example, 'utf8'));
});
