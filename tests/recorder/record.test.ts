import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Page } from '@playwright/test';
import { folderWith, wrapwright } from '../support/cli.js';
import { runOnScreen, windowOf } from './screen.js';
import { chooseFinish, expect, runSpecs, test } from './support.js';

test('records a list of three fields with a rejection, an undo and a second page', async ({ record, demo }) => {
  const { page, panel, click, rows, boxes, button, ...hands } = await record(`${demo.url}/catalogue`);
  const card = page.locator('li.card').first();

  await click(card.locator('.name a'));
  await expect(rows('name')).toHaveCount(24);
  await hands.newField();
  await click(card.locator('.price'));
  await expect(rows('card').first()).toContainText(['Fell boot']);
  await hands.pointAt(card.locator('.name a'));
  await expect(hands.label()).toContainText('A takes href');
  await page.keyboard.press('a');
  await expect(rows('card').first()).toContainText('/products/1');
  await expect(boxes('example')).toHaveCount(3);

  // The sponsored card has a price too, and is no product.
  await expect(rows('card')).toHaveCount(25);
  await button('card').click();
  await hands.pointAt(page.locator('.sponsored .price'));
  await expect(hands.label()).toContainText('Reject this card');
  await click(page.locator('.sponsored .price'));
  await expect(rows('card')).toHaveCount(24);
  await expect(boxes('negative')).toHaveCount(1);

  const beforeSlip = hands.text();
  await button('card.price').click();
  await click(card.locator('.colours li').first());
  await expect(panel.getByRole('alert')).toContainText('conflicts with an earlier mark');
  await page.keyboard.press('Control+z');
  await expect(panel.getByRole('alert')).toHaveCount(0);
  expect(hands.text()).toBe(beforeSlip);

  await hands.setMode('Browse');
  await page.locator('a.next').click();
  await page.waitForURL(/page=2/);
  await hands.setMode('Mark');
  await button('card.name').click();
  await expect(rows('card').first()).toContainText(await card.locator('.name').innerText());
  await page.keyboard.down('Shift');
  await click(card.locator('.name a'));
  await page.keyboard.up('Shift');
  await expect(boxes('example')).toHaveCount(1);
  const names = await page.locator('li.card .name').allInnerTexts();

  expect(await hands.finish()).toMatchObject([{ problems: [], changed: [] }]);
  const { url, render, patterns } = hands.wrapper();
  expect({ url, render }).toEqual({ url: `${demo.url}/catalogue`, render: undefined });
  expect(hands.text().match(/select:/g)).toHaveLength(5);
  expect(patterns.card.patterns.name.examples.map(({ page }) => page)).toEqual([
    'snapshots/catalogue.html',
    'snapshots/catalogue-page-2.html',
  ]);
  expect(hands.expected('catalogue').card[0]).toEqual({
    name: 'Fell boot',
    price: '£116.00',
    link: `${demo.url}/products/1`,
  });
  expect(hands.expected('catalogue-page-2').card.map(({ name }) => name)).toEqual(names);
  expect(await runSpecs(hands.folder)).toMatchObject({ code: 0, stdout: expect.stringContaining('4 passed') });
});

test('marks under a strict policy, in a shadow root, in a frame and under an overlay', async ({ record, demo }) => {
  const { page, panel, click, rows, boxes, ...hands } = await record(`${demo.url}/workshop`);
  const frame = page.frames()[1]!;

  await click(page.locator('.job').first());
  await expect(rows('job')).toHaveCount(3);
  await expect(panel.getByRole('status')).toContainText('render: true');
  await expect(boxes('match')).toHaveCount(3);
  await hands.newField();
  await click(frame.locator('.day').first());
  await expect(rows('day')).toHaveText([/Weekdays/, /Saturday/, /Sunday/]);
  await expect(boxes('match', frame)).toHaveCount(3);
  await hands.newField();
  await click(page.locator('.overlay strong'));
  await expect(panel.getByRole('region', { name: 'Data' })).toContainText('Free return postage');

  // In a low window, the overlay lies over the last service.
  const last = page.locator('.service').last();
  const { x, y } = (await last.boundingBox())!;
  await page.setViewportSize({ width: 1200, height: Math.round(y) + 30 });
  await hands.newField();
  await page.mouse.move(x + 10, y + 10);
  await expect(hands.label()).toContainText('New field: overlay');
  await page.keyboard.press('h');
  await expect(hands.label()).toHaveCount(0);
  await page.mouse.click(x + 12, y + 10);
  await expect(rows('service')).toHaveCount(4);

  expect(await hands.finish()).toMatchObject([{ problems: [] }]);
  expect(Object.values(hands.expected('workshop'))).toEqual([
    ['Fell boot, new soles', 'Moor boot, new heels', 'Tarn boot, restitching'],
    ['Weekdays', 'Saturday', 'Sunday'],
    'Free return postage',
    ['New soles', 'New heels', 'Restitching', 'Wash and wax'],
  ]);
  const snapshots = join(hands.folder, 'snapshots');
  expect(readdirSync(snapshots)).toEqual(['workshop.expected.json', 'workshop.html', 'workshop.styles.css']);
  for (const name of readdirSync(snapshots))
    expect(readFileSync(join(snapshots, name), 'utf8')).not.toMatch(/ww-recorder|--colour/);
});

const SHELF = `<!doctype html><h1>Boots</h1><ul>
<li class="boot"><b class="name">Fell</b> <span class="cost">Price: 12 euros</span></li>
<li class="boot"><b class="name">Yard</b> <span class="cost">Price: 340 euros</span></li>
<li class="boot"><b class="name">Moor</b> <span class="cost">Price: 7 euros</span></li></ul>`;
const KEPT = `# Our shop.
version: 1
patterns:
  # The title of the page.
  heading:
    examples:
      - { value: Boots } # as of May
`;
const STORED = { 'shop/wrapper.yaml': KEPT, 'shop/snapshots/shelf.html': SHELF };

/** Drags backwards over the 12 of the first price, and gives its width. */
async function dragOverPrice(page: Page) {
  const { left, right, top } = await page.evaluate(() => {
    const range = new Range();
    const text = document.querySelector('.cost')!.firstChild!;
    range.setStart(text, 'Price: '.length);
    range.setEnd(text, 'Price: 12'.length);
    return range.getBoundingClientRect().toJSON();
  });
  await page.mouse.move(right, top + 5);
  await page.mouse.down();
  await page.mouse.move(left, top + 5, { steps: 2 });
  await page.mouse.up();
  return right - left;
}

test('on a snapshot, takes keys, a part of a text and edits of the tree, and keeps comments', async ({ record }) => {
  const { page, panel, click, rows, button, ...hands } = await record('shelf', STORED);
  await expect(hands.boxes('example')).toHaveCount(1);

  await hands.pointAt(page.locator('.name').first());
  await expect(hands.label()).toContainText('<b>');
  await page.keyboard.press('ArrowUp');
  await expect(hands.label()).toContainText('<li>');
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await expect(rows('name')).toHaveText([/Fell$/, /Yard$/, /Moor$/]);

  await hands.newField();
  const width = await dragOverPrice(page);
  await expect(rows('boot')).toHaveText([/Fell12$/, /Yard340$/, /Moor7$/]);
  expect((await hands.boxes('example').last().boundingBox())!.width).toBeCloseTo(width, 0);

  await panel.getByLabel('Type').selectOption('number');
  for (const [name, refusal] of [
    ['a.b', 'is no name'],
    ['name', 'already'],
  ] as const) {
    await panel.getByLabel('Name', { exact: true }).fill(name);
    await panel.keyboard.press('Enter');
    await expect(panel.getByRole('alert')).toContainText(refusal);
  }
  await panel.getByLabel('Name', { exact: true }).fill('euros');
  await panel.keyboard.press('Enter');
  await button('boot.name').click();
  await expect(button('boot.euros')).toBeVisible();
  await panel.getByLabel('Inside').selectOption('the page');
  await expect(rows('name')).toHaveCount(3);
  await button('Delete name').click();
  await expect(rows('name')).toHaveCount(0);

  // Closing the window is as good as finishing.
  await page.close();
  await hands.recorder.ended;
  expect(hands.text().startsWith(KEPT)).toBe(true);
  expect(hands.expected('shelf')).toEqual({ heading: 'Boots', boot: [{ euros: 12 }, { euros: 340 }, { euros: 7 }] });
});

test('a conflict can be settled, a second click unmarks, and edits in the file are kept', async ({ record }) => {
  const { page, panel, click, rows, button, ...hands } = await record('shelf', STORED);
  await button('heading').click();
  await click(page.locator('.name').first());
  await expect(panel.getByRole('alert')).toContainText('"Fell" and "Boots" are both examples');
  await button('Make it a new field').click();
  await expect(rows('name')).toHaveCount(3);
  expect(hands.wrapper().patterns.heading.examples).toHaveLength(1);

  await button('heading').click();
  await click(page.locator('.cost').first());
  await button('Use this one instead').click();
  await expect(panel.getByRole('row', { name: 'heading' })).toContainText('Price: 12 euros');
  expect(hands.wrapper().patterns.heading.examples).toHaveLength(1);

  await button('name').click();
  await expect(button('heading')).toBeVisible();
  writeFileSync(join(hands.folder, 'wrapper.yaml'), `${hands.text()}# Added in an editor.\n`);
  await click(page.locator('.name').first());
  await expect(rows('name')).toHaveCount(0);
  expect(hands.text()).toContain('# Added in an editor.');
  expect(hands.wrapper().patterns.name).toEqual({ many: true });
});

test('what a page loads later gets a snapshot of its own, which undo takes back', async ({ record, demo }) => {
  const { page, click, rows, button, ...hands } = await record(`${demo.url}/load-more`);
  const pages = () => readdirSync(join(hands.folder, 'snapshots')).filter((name) => name.endsWith('.html'));
  await click(page.locator('.name a').first());
  await expect(rows('name')).toHaveCount(12);
  await hands.setMode('Browse');
  await page.getByRole('button', { name: 'Load more' }).click();
  await expect(page.locator('.name')).toHaveCount(24);
  await hands.setMode('Mark');
  await click(page.locator('.name a').nth(13));
  await expect(rows('name')).toHaveCount(24);
  expect(hands.wrapper().render).toBe(true);
  expect(pages()).toHaveLength(2);
  await button('Undo').first().click();
  await expect(rows('name')).toHaveCount(12);
  expect(pages()).toEqual(['load-more.html']);
});

test('a record stays one item, whichever items its fields are marked in', async ({ record, demo }) => {
  const { page, panel, click, rows, button, ...hands } = await record(`${demo.url}/catalogue`);
  await click(page.locator('.name a').first());
  await hands.newField();
  await click(page.locator('.was').first());
  await expect(rows('card').nth(2)).toHaveText(/Moor boot£220.00$/);
  await button('Undo').click();
  await expect(rows('name')).toHaveCount(24);

  await page.goto(`${demo.url}/stock`);
  await expect(rows('name')).toHaveCount(0);
  await hands.newField();
  const cells = page.locator('tbody tr').nth(1).locator('td');
  await click(cells.first());
  await button('Mark in shop').click();
  await expect(rows('model')).toHaveCount(12);
  await hands.newField();
  await click(cells.last());
  await expect(rows('row')).toHaveCount(12);
  await click(cells.nth(1));
  await expect(panel.getByRole('alert')).toContainText('are both examples in one record');
  await button('Make it a new field').click();
  await expect(rows('row').nth(1)).toHaveText(/Yard bootSandTT-1002$/);
  await expect(rows('row')).toHaveCount(12);
});

test('two marks of one list in a table row stay in one record when a second field comes', async ({ record, demo }) => {
  const { page, click, rows, newField } = await record(`${demo.url}/stock`);
  const cells = page.locator('tbody tr').nth(1).locator('td');
  await click(cells.first());
  await click(cells.nth(1));
  await newField();
  await click(cells.last());
  await expect(rows('row')).toHaveCount(12);
  await expect(rows('row').nth(1)).toHaveText(/Yard boot, TT-1002Sand$/);
});

test('asks about the most doubtful node, and follows a new tab', async ({ record, demo }) => {
  const { page, panel, click, rows, boxes, button, ...hands } = await record(`${demo.url}/catalogue`);
  await click(page.locator('.name a').first());
  await hands.newField();
  await page.locator('.price').first().dblclick();
  await expect(panel.getByRole('note')).toContainText(/Take "Drystone dubbin.*" as name\?/);
  await button('Show').click();
  await expect(boxes('question')).toHaveCount(1);
  await button('No').click();
  await expect(boxes('negative')).toHaveCount(1);
  expect(hands.wrapper().patterns.card.patterns).toMatchObject({
    name: { negatives: [{ select: expect.stringMatching(/pitch|sponsored/) }] },
    price: { examples: [{ select: expect.stringContaining('.price') }] },
  });

  await page.evaluate(() => void window.open('/catalogue?page=2'));
  await expect(rows('card').first()).toContainText('Upland boot');
  await hands.recorder.page.close();
  await expect(rows('card').first()).toContainText('Fell boot');
  await panel.getByLabel('Page', { exact: true }).selectOption('snapshots/catalogue.html');
  await page.waitForURL('about:blank');
  await expect(boxes('example')).toHaveCount(2);
});

test("a page's styles and scripts neither disturb the recorder nor command it", async ({ record, serve }) => {
  const site = await serve({
    '/': `<style>ww-recorder, body ~ * { display: none !important } a::after { content: ''; position: absolute; inset: 0 }</style>
      <script>addEventListener('pointerdown', (event) => { event.stopImmediatePropagation(); document.title = 'heard' }, true)</script>
      <p class="motto">&lt;img src=x&gt; &amp; more</p><a href="/away">Away</a>`,
  });
  const { page, panel, click, ...hands } = await record(site.url);
  await page.evaluate(async () => {
    const tell = Reflect.get(window, '__wrapwrightRecorder');
    for (const message of [
      { name: 'finish' },
      { type: 'open', value: '/away' },
      { type: 'key', key: 'constructor' },
      null,
    ])
      await tell(message);
    document.querySelector('p')!.dispatchEvent(new PointerEvent('pointerup', { bubbles: true }));
  });
  expect(existsSync(hands.folder)).toBe(false);
  await click(page.locator('.motto'));
  await expect(panel.getByRole('cell')).toHaveText('<img src=x> & more');
  await expect(hands.boxes('example')).toBeVisible();
  expect(await page.title()).toBe('');
  expect(site.requests.map(({ url }) => url)).not.toContain('/away');
  expect(readdirSync(dirname(hands.folder))).toEqual(['shop']);
});

// Code for the page is sent as its source, so bundling can break it where the modules work.
test('the built command marks, drags, draws, saves and replays', async ({ serve }) => {
  const site = await serve({ '/': `<title>Shelf</title>${SHELF}` });
  const recorded = await runOnScreen(['record', 'shop', site.url], async (browser) => {
    const [page, panel] = [await windowOf(browser, /Shelf/), await windowOf(browser, /Wrapwright recorder/)];
    const data = panel.getByRole('region', { name: 'Data' });
    await expect(data).toContainText('Your data appears here');
    await page.locator('.name').first().click();
    await expect(page.locator('ww-recorder .box.match')).toHaveCount(3);
    await panel.keyboard.press('n');
    await expect(panel.getByText('New field: click it')).toBeVisible();
    await dragOverPrice(page);
    await expect(data).toContainText('Yard340');
    await panel.getByLabel('Page', { exact: true }).selectOption('snapshots/home.html');
    await page.waitForURL('about:blank');
    await expect(page.locator('ww-recorder .box.example')).toHaveCount(2);
    await chooseFinish(panel);
  });
  expect(recorded).toMatchObject({ code: 0, stderr: expect.stringMatching(/boot +3 records.*Next:/s) });
  const snapshots = join(folderWith(), 'shop/snapshots');
  expect(readdirSync(snapshots)).toEqual(['home.expected.json', 'home.html', 'home.styles.css']);
  expect(JSON.parse(readFileSync(join(snapshots, 'home.expected.json'), 'utf8')).boot[2]).toEqual({
    name: 'Moor',
    cost: '7',
  });
});

test('closing without a mark writes nothing', async ({ record, serve }) => {
  const { panel, recorder, folder } = await record((await serve({ '/': SHELF })).url);
  await panel.close();
  expect(await recorder.ended).toEqual([]);
  expect(existsSync(folder)).toBe(false);
});

test('says what to do without a display, or without a page', async () => {
  const cwd = folderWith();
  const env = { DISPLAY: undefined, WAYLAND_DISPLAY: undefined };
  if (process.platform === 'linux') {
    expect(await wrapwright(['record', 'shop', 'http://127.0.0.1/'], { cwd, env })).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/no-display[\s\S]*wrapwright init shop http:/),
    });
  }
  expect(await wrapwright(['record', 'shop'], { cwd, env: { DISPLAY: 'unused' } })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('wrapwright record shop https://'),
  });
});
