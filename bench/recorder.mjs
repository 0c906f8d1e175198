// The time from a click in the recorder to the new outlines, on a catalogue of 5,000 elements.

import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { launchChromium } from '../dist/browser/chromium.js';
import { Draft } from '../dist/jobs/draft/draft.js';
import { Recorder } from '../dist/recorder/record.js';
import { SiteWindow } from '../dist/recorder/view/site-window.js';
import { median, printRatio } from './support/measure.mjs';

const AIM_MS = 150;
const CARDS = 500;
const ROUNDS = 3;
/** A person looks at the result before the next click. */
const PAUSE_MS = 1500;

const card = (number) => `<li class="card${number % 50 === 3 ? ' sponsored' : ''}">
  <h2 class="name"><a href="/products/${number}">Boot ${number.toString(36)}</a></h2>
  <p class="cost"><span class="price">£${40 + ((number * 37) % 160)}.00</span></p><p class="rating">Rated ${number % 5} of 5</p>
  <ul class="colours"><li>Moss</li><li>Slate</li><li>Sand</li></ul></li>`;
const PAGE = `<!doctype html><meta charset="utf-8"><style>.card { display: inline-block; width: 200px }</style>
  <h1>Boots</h1><ul class="products">${Array.from({ length: CARDS }, (_, number) => card(number)).join('')}</ul>`;

const CLICKS = [
  { label: 'the first mark', selector: '.name a', isNew: true },
  { label: 'a second field, which makes records', selector: '.price', isNew: true },
  { label: 'a rejection', selector: '.sponsored .price' },
  { label: 'a list inside each record', selector: '.colours li', isNew: true },
  { label: 'a single value', selector: 'h1', isNew: true },
];

/** Runs in the page. Gives the time of the first frame in which one more mark is drawn, and its outlines in the window. */
function watchClick() {
  const boxes = (selector) => [...document.querySelector('ww-recorder').shadowRoot.querySelectorAll(selector)];
  const marks = () => boxes('.example, .negative').length;
  const before = marks();
  window.outlines = () => boxes('.match').map(({ className, style }) => `${className} ${style.cssText}`);
  window.drawn = new Promise((resolve) => {
    const check = () =>
      marks() > before ? resolve({ at: Date.now(), outlines: window.outlines() }) : requestAnimationFrame(check);
    check();
  });
}

/** Node goes on to learn from the whole page, so its clock stops when it sends the outlines. */
let onSending = () => {};
const { draw } = SiteWindow.prototype;
SiteWindow.prototype.draw = function (layer, ...rest) {
  if (layer === 'matches') onSending();
  return draw.call(this, layer, ...rest);
};

async function timeClick({ page, panel }, { selector, isNew }, isHasty) {
  if (isNew) await page.keyboard.press('n');
  const { x, y, height } = await page.locator(selector).first().boundingBox();
  const point = () => page.mouse.move(x + 5, y + height / 2);
  if (!isHasty) await point();
  await sleep(PAUSE_MS);
  const patterns = panel.getByRole('region', { name: 'Patterns' });
  const shown = await patterns.innerHTML();
  await page.evaluate(watchClick);
  if (isHasty) await point();
  await page.mouse.down();
  const [cpu, releasedAt] = [process.cpuUsage(), Date.now()];
  let cpuMs;
  onSending = () => {
    const { user, system } = process.cpuUsage(cpu);
    cpuMs ??= (user + system) / 1000;
  };
  await page.mouse.up();
  const drawn = await page.evaluate(() => window.drawn);
  while ((await patterns.innerHTML()) === shown) await sleep(20);
  const panelMs = Date.now() - releasedAt;
  await sleep(PAUSE_MS);
  const isFinal = isDeepStrictEqual(drawn.outlines, await page.evaluate(() => window.outlines()));
  return { wallMs: drawn.at - releasedAt, cpuMs, panelMs, isFinal };
}

const server = createServer((_, response) => response.writeHead(200, { 'content-type': 'text/html' }).end(PAGE));
await once(server.listen(0, '127.0.0.1'), 'listening');
const scratch = mkdtempSync(join(tmpdir(), 'wrapwright-bench-'));
const browser = await launchChromium();
try {
  const [samples, hasty] = [CLICKS.map(() => []), []];
  // In the last round, the pointer does not rest on an element before it clicks.
  for (let round = 0; round <= ROUNDS; round++) {
    const isHasty = round === ROUNDS;
    const draft = await Draft.open(join(scratch, `shop-${round}`));
    const recorder = await Recorder.start(browser, draft, `http://127.0.0.1:${server.address().port}/`);
    await recorder.page.setViewportSize({ width: 1280, height: 720 });
    if (!round) console.log(`${await recorder.page.locator('body *').count()} elements, ${ROUNDS} rounds`);
    for (const [index, click] of CLICKS.entries())
      (isHasty ? hasty : samples[index]).push(await timeClick(recorder, click, isHasty));
    recorder.close();
    await recorder.ended;
  }
  const middle = (times, key) => median(times.map((time) => time[key]));
  for (const [index, { label }] of CLICKS.entries()) {
    printRatio(`${label} / aim`, middle(samples[index], 'wallMs'), AIM_MS);
    printRatio('  of which CPU time in Node', middle(samples[index], 'cpuMs'), AIM_MS);
  }
  printRatio('median click to outlines / aim', middle(samples.flat(), 'wallMs'), AIM_MS, { atMost: 1 });
  printRatio('  of which CPU time in Node', middle(samples.flat(), 'cpuMs'), AIM_MS);
  printRatio('median click without a rest before / aim', middle(hasty, 'wallMs'), AIM_MS, { atMost: 1 });
  printRatio('  of which CPU time in Node', middle(hasty, 'cpuMs'), AIM_MS);
  printRatio("median click to the panel's data / aim", middle(samples.flat(), 'panelMs'), AIM_MS);
  const final = samples.flat().filter(({ isFinal }) => isFinal).length;
  console.log(`In ${final} of ${samples.flat().length} clicks, the first outlines were the final ones.`);
} finally {
  await browser.close();
  server.close();
  rmSync(scratch, { recursive: true });
}
