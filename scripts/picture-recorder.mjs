// Makes docs/images/recorder.png: takes the demo shop's list, and shows both windows side by side.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { startDemo } from '../demo/site.mjs';
import { launchChromium } from '../dist/browser/chromium.js';
import { Draft } from '../dist/jobs/draft/draft.js';
import { Recorder } from '../dist/recorder/record.js';

const PICTURE = fileURLToPath(new URL('../docs/images/recorder.png', import.meta.url));
const [PAGE_WIDTH, PANEL_WIDTH, HEIGHT, MARGIN] = [900, 420, 760, 16];

async function markCatalogue({ page, panel }) {
  const button = (name) => panel.getByRole('button', { name, exact: true });
  await page.locator('h1').evaluate((heading) => scrollTo(0, heading.getBoundingClientRect().top - 16));
  await button('Take 24 records').click();
  await button('Next page').waitFor();
  const unwanted = panel.getByRole('button', { name: /^Delete product\.(?!(name|link|price|colours)$)/ });
  for (let left = await unwanted.count(); left; left--) {
    await unwanted.first().click();
    await unwanted.nth(left - 1).waitFor({ state: 'detached' });
  }
  await panel.mouse.move(0, 0);
  const { x, y, height } = await page.locator('.card:nth-child(2) .badge').boundingBox();
  await page.mouse.move(x + 8, y + height / 2);
  await page.locator('ww-recorder .label', { hasText: 'badge' }).waitFor();
}

async function sideBySide(browser, windows) {
  const viewport = { width: PAGE_WIDTH + PANEL_WIDTH + 3 * MARGIN, height: HEIGHT + 2 * MARGIN };
  const pictures = [];
  for (const shown of windows) pictures.push((await shown.screenshot()).toString('base64'));
  const sheet = await browser.newPage({ viewport });
  await sheet.setContent(`<style>
    body { display: flex; gap: ${MARGIN}px; margin: ${MARGIN}px }
    img { border-radius: 10px; box-shadow: 0 0 0 1px #0002, 0 3px 10px #0003 }
  </style>${pictures.map((picture) => `<img src="data:image/png;base64,${picture}">`).join('')}`);
  await sheet.screenshot({ path: PICTURE, omitBackground: true });
}

const scratch = mkdtempSync(join(tmpdir(), 'wrapwright-picture-'));
const [demo, browser] = await Promise.all([startDemo(), launchChromium()]);
try {
  const recorder = await Recorder.start(browser, await Draft.open(join(scratch, 'shop')), `${demo.url}/catalogue`);
  await recorder.page.setViewportSize({ width: PAGE_WIDTH, height: HEIGHT });
  await recorder.panel.setViewportSize({ width: PANEL_WIDTH, height: HEIGHT });
  await markCatalogue(recorder);
  await sideBySide(browser, [recorder.page, recorder.panel]);
  recorder.close();
  await recorder.ended;
  console.log(`Wrote ${PICTURE}`);
} finally {
  await Promise.all([browser.close(), demo.close()]);
  rmSync(scratch, { recursive: true });
}
