// Rendered extraction against a loop over Playwright locators, and what freezing a large page costs.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { startDemo } from '../demo/site.mjs';
import { viewPage } from '../dist/browser/live-view.js';
import { reach } from '../dist/browser/reach.js';
import { freezePage } from '../dist/browser/snapshot/freeze.js';
import { withBlankPage } from '../dist/browser/snapshot/replay.js';
import { pageFrom } from '../dist/inputs/page-source.js';
import { compileExtractor } from '../dist/jobs/extract.js';
import { loadWrapper } from '../dist/jobs/load-wrapper.js';
import { saveSnapshot } from '../dist/store/snapshots.js';
import { scratchFolder } from './support/data.mjs';
import { inTurn, measureCall, printRatio } from './support/measure.mjs';

const LARGE_PAGE_ELEMENTS = 5000;
const WRAPPER = `version: 1
render: true
patterns:
  product:
    many: true
    patterns:
      name: { examples: [{ select: "li.card:not(.sponsored) .name", all: true }] }
      price: { examples: [{ select: "li.card:not(.sponsored) .price", all: true }] }
`;

async function byLocators(page) {
  const products = [];
  for (const card of await page.locator('li.card:not(.sponsored)').all()) {
    products.push({ name: await card.locator('.name').innerText(), price: await card.locator('.price').innerText() });
  }
  return products;
}

async function compareWithLocators(page, folder) {
  saveSnapshot(folder, { html: await freezePage(page) });
  writeFileSync(join(folder, 'wrapper.yaml'), WRAPPER);
  const extract = compileExtractor(await loadWrapper(folder));
  const contenders = {
    ours: () => measureCall(async () => extract(await pageFrom(page)).data.product),
    loop: () => measureCall(() => byLocators(page)),
  };
  for (const [when, rounds] of [
    ['first pages', { warmUps: 1, rounds: 5 }],
    ['next 25', { rounds: 25 }],
  ]) {
    const { ours, loop } = await inTurn(contenders, rounds);
    if (!isDeepStrictEqual(ours.result, loop.result)) throw new Error('The two ways gave different data.');
    printRatio(`Rendered list of ${loop.result.length} / a loop over locators, ${when}`, ours.wallMs, loop.wallMs, {
      atMost: 0.2,
    });
  }
}

async function compareWithContent(page, elements) {
  await page.evaluate((wanted) => {
    const card = document.querySelector('li.card');
    while (document.all.length < wanted) card.after(card.cloneNode(true));
  }, elements);
  const { ours, content } = await inTurn(
    { ours: () => measureCall(() => viewPage(page)), content: () => measureCall(() => page.content()) },
    { warmUps: 1 },
  );
  printRatio(`Freeze and parse ${elements} elements / page.content()`, ours.wallMs, content.wallMs);
}

const demo = await startDemo();
try {
  await withBlankPage(async (page) => {
    await reach(page, `${demo.url}/live/catalogue`, { ready: 'li.card' });
    await compareWithLocators(page, scratchFolder());
    await compareWithContent(page, LARGE_PAGE_ELEMENTS);
    await compareWithContent(page, 10 * LARGE_PAGE_ELEMENTS);
  });
} finally {
  await demo.close();
}
