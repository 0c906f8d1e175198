// Makes docs/images/recorder.png: records three fields on the demo shop, and shows both windows side by side.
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
  const pointAt = async (selector) => {
    const { x, y, height } = await page.locator(selector).first().boundingBox();
    await page.mouse.move(x + 8, y + height / 2);
  };
  const markNewField = async (selector, column) => {
    await page.keyboard.press('n');
    await pointAt(selector);
    await page.keyboard.press('Enter');
    await panel.getByRole('columnheader', { name: column }).waitFor();
  };
  await page.locator('h1').evaluate((heading) => scrollTo(0, heading.getBoundingClientRect().top - 16));
  await markNewField('.card .name a', 'name');
  await markNewField('.card .price', 'price');
  await markNewField('.card .colours li', 'colours');
  await panel.getByRole('button', { name: 'card.price' }).click();
  await panel.getByLabel('Type').selectOption('money');
  await panel.mouse.move(0, 0);
  await page.keyboard.press('n');
  await pointAt('.card:nth-child(2) .badge');
  await page.locator('ww-recorder .label', { hasText: 'badge' }).waitFor();
  await panel.getByRole('cell', { name: 'GBP' }).first().waitFor();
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
