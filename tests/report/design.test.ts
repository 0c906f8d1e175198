import fc from 'fast-check';
import * as design from '../../src/report/design.js';
import { html } from '../../src/report/html.js';
import { expect, test } from '../support/server.js';

const HOSTILE = `</title></textarea><script>alert(1)</script>"'><img src=x>&amp;`;

test('html escapes values, keeps its own markup and joins lists', () => {
  const items = ['a<b', 0].map((item) => html`<li>${item}</li>`);
  expect(String(html`<ul title="${'"&\''}">${[items, [null, undefined, false]]}</ul>`)).toBe(
    '<ul title="&quot;&amp;&#39;"><li>a&lt;b</li><li>0</li></ul>',
  );
});

test('no text can open a tag or close an attribute', () => {
  const property = fc.property(fc.string(), (text) => !/[<>"']|&(?!amp;|lt;|gt;|quot;|#39;)/.test(`${html`${text}`}`));
  fc.assert(property, { seed: 1 });
});

test('text stays text in every component', async ({ page }) => {
  const body = [
    design.badge(HOSTILE, 'bad'),
    design.tiles([{ label: HOSTILE, value: HOSTILE, note: HOSTILE }]),
    design.table([HOSTILE], [[HOSTILE]]),
    design.collapsible(HOSTILE, HOSTILE, { id: HOSTILE }),
    design.sideBySide({ caption: HOSTILE, body: HOSTILE }),
    design.legend([HOSTILE]),
    design.address(`javascript:${HOSTILE}`),
  ];
  await page.setContent(design.reportPage({ title: HOSTILE, summary: HOSTILE, body }));
  await expect(page).toHaveTitle(`${HOSTILE} · Wrapwright`);
  await expect(page.locator('script, img, a')).toHaveCount(0);
  expect((await page.locator('body').textContent())?.split(HOSTILE).slice(1)).toHaveLength(14);
});

test('an embedded page is shown, runs no script and makes no request', async ({ page, serve }) => {
  const other = await serve({});
  const markup = `<link rel="stylesheet" href="${other.url}/a.css"><h1>Shown</h1><img src="${other.url}/a.png">
    <iframe src="${other.url}/frame"></iframe><script>document.querySelector('h1').remove()</script>`;
  const { url } = await serve({ '/': design.reportPage({ title: 'Pages', body: design.embeddedPage('Old', markup) }) });
  await page.goto(url);
  await expect(page.frameLocator('[title=Old]').locator('h1')).toHaveText('Shown');
  await page.waitForLoadState('networkidle');
  expect(other.requests).toEqual([]);
});

test('a link opens its section', async ({ page, serve }) => {
  const body = [html`<a href="#price">Go</a>`, design.collapsible('Price', 'Inside', { id: 'price' })];
  await page.goto((await serve({ '/': design.reportPage({ title: 'Links', body }) })).url);
  await expect(page.getByText('Inside')).toBeHidden();
  await page.getByRole('link').click();
  await expect(page.getByText('Inside')).toBeVisible();
});

test('a long word pushes no column out of sight, on a wide screen or a narrow one', async ({ page }) => {
  const word = 'W'.repeat(200);
  const body = [design.table(['Verdict', 'Page', 'Evidence'], [['ok', word, 'The end']]), design.legend([word])];
  await page.setContent(design.reportPage({ title: 'Long', body }));
  for (const width of [1200, 390]) {
    await page.setViewportSize({ width, height: 1200 });
    await expect(page.getByText('The end')).toBeInViewport({ ratio: 1 });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  }
});

function contrast(...colours: string[]) {
  const luminances = colours.map((colour) => {
    const scale = colour.startsWith('rgb') ? 255 : 1;
    const channels = colour.match(/[\d.]+/g)!.map((channel) => ((Number(channel) / scale + 0.055) / 1.055) ** 2.4);
    return 0.2126 * channels[0] + 0.7152 * channels[1] + 0.0722 * channels[2] + 0.05;
  });
  return Math.max(...luminances) / Math.min(...luminances);
}

test('badges and the palette have enough contrast in light and dark', async ({ page }) => {
  const badges = (['good', 'bad', 'warn', 'info', 'neutral'] as const).map((tone) => design.badge(tone, tone));
  const body = design.collapsible('Card', [badges, design.legend([...'abcdefgh'])], { open: true });
  await page.setContent(design.reportPage({ title: 'Colours', body }));
  const coloursOf = (selector) =>
    page.$$eval(selector, (all) =>
      all.map((one) => [getComputedStyle(one).backgroundColor, getComputedStyle(one).color]),
    );
  const cards = new Set();
  for (const colorScheme of ['light', 'dark'] as const) {
    await page.emulateMedia({ colorScheme });
    const [[card]] = await coloursOf('details');
    cards.add(card);
    for (const pair of await coloursOf('.badge')) expect(contrast(...pair)).toBeGreaterThan(4.5);
    for (const [swatch] of await coloursOf('.swatch')) expect(contrast(swatch, card)).toBeGreaterThan(3);
  }
  expect(cards.size).toBe(2);
});
