// `npm run demo`: learns a wrapper on a page of the demo shop that a script draws, and reads the other pages with it.
import { rmSync } from 'node:fs';
import { relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { styleText } from 'node:util';
import { launchChromium } from '../dist/browser/chromium.js';
import { initWrapper, loadWrapper } from '../dist/index.js';
import { startDemo } from './site.mjs';

const FOLDER = fileURLToPath(new URL('../reports/demo/shop', import.meta.url));
const RECORDS_SHOWN = 6;
const EXAMPLES = {
  'product.name': ['Fell boot', 'Moor boot'],
  'product.price:money': ['£116.00', '£190.00'],
  'product.link': ['/products/1'],
};

const styled = (style, text) => (process.stdout.isTTY && !process.env.NO_COLOR ? styleText(style, text) : text);
const heading = (text) => console.log(`\n${styled('bold', text)}`);

function printRecords(records) {
  const rows = records.map(({ name, price, link }) => [
    name ?? '',
    price ? `${price.amount.toFixed(2)} ${price.currency}` : '',
    link ?? '',
  ]);
  const line = ([name, price, link]) => `  ${name.padEnd(18)}${price.padStart(10)}   ${link}`;
  console.log(styled('dim', line(['name', 'price', 'link'])));
  for (const row of rows.slice(0, RECORDS_SHOWN)) console.log(line(row));
  console.log(styled('dim', `  … and ${rows.length - RECORDS_SHOWN} more`));
}

async function learn(url) {
  heading(`Learning from ${url}`);
  for (const [name, values] of Object.entries(EXAMPLES)) console.log(`  ${name.padEnd(21)}${values.join(', ')}`);
  rmSync(FOLDER, { recursive: true, force: true });
  const { data, render } = await initWrapper(FOLDER, url, { examples: EXAMPLES });
  if (render) console.log('A script draws these values, so the page was rendered in Chromium.');
  console.log(`The wrapper finds ${data.product.length} records there.`);
  return loadWrapper(FOLDER);
}

async function readOtherPages(wrapper, urls) {
  const browser = await launchChromium();
  try {
    const page = await browser.newPage();
    for (const url of urls) {
      await page.goto(url, { waitUntil: 'networkidle' });
      const { data } = await wrapper.extract(page);
      heading(`${data.product.length} records on ${url}`);
      printRecords(data.product);
    }
  } finally {
    await browser.close();
  }
}

const demo = await startDemo();
try {
  const first = `${demo.url}/live/catalogue`;
  await readOtherPages(await learn(first), [`${first}?page=2`, `${first}?page=3`]);
  console.log(`\nThe wrapper is in ${relative('.', FOLDER)}. docs/guides/tutorial.md shows how to make your own.`);
} finally {
  await demo.close();
}
