import fc from 'fast-check';
import { markSelector, viewPage } from '../../src/browser/live-view.js';
import { freezePage } from '../../src/browser/snapshot/freeze.js';
import { selectAll } from '../../src/page/css.js';
import { lookOf } from '../../src/page/frozen.js';
import { parsePage } from '../../src/page/parse/parse.js';
import { textOf } from '../../src/page/text.js';
import { attribute, rawText } from '../../src/page/tree.js';
import { absoluteUrl } from '../../src/page/urls.js';
import { expect, test } from '../support/server.js';
import { textsIn } from './support.js';

const NESTED = {
  '/': `<!doctype html><meta charset="windows-1252"><link rel="stylesheet" href="/site.css"><h1>Jobs</h1>
    <p class="gone">Unseen</p><p><span class="was">9 €</span> <span class="flex"><i>a</i><i>b</i></span></p>
    <x-job><b slot="who">Ada</b><u>unslotted</u></x-job><aside data-ww-ignore>Panel</aside>
    <p><iframe src="/inner/frame"></iframe></p><iframe loading="lazy" src="/inner/frame" style="margin-top:900em"></iframe>
    <script>function Node() {}</script>
    <script>document.querySelector('x-job').attachShadow({ mode: 'open' }).innerHTML =
      '<p class="job">Resole for <slot name="who"></slot></p>'</script>`,
  '/site.css': {
    headers: { 'content-type': 'text/css' },
    body: '.gone{display:none} .was{text-decoration:line-through;color:#c00} .flex{display:flex}',
  },
  '/inner/frame': '<title>Inner</title><div class="day"><a href="monday">Monday</a></div>',
};

async function locatorOf(view, indexes: number[]) {
  await view.mark(indexes, 'mine');
  return view.frameOf(indexes).locator(markSelector('mine'));
}

test('records what the browser computed, and flattens shadow roots and frames', async ({ page, serve }) => {
  const site = await serve(NESTED);
  await page.goto(site.url);
  const html = await freezePage(page);
  const { root, url, rendered } = parsePage(html);
  const one = (selector: string) => selectAll(root, selector)[0]!;
  expect({ url, rendered }).toEqual({ url: `${site.url}/`, rendered: true });
  expect(textOf(root)).toBe('Jobs 9 € a b Resole for Ada Monday');
  expect([lookOf(one('.was'), 'struck'), lookOf(one('.was'), 'colour')]).toEqual(['1', '#cc0000']);
  expect([lookOf(one('h1'), 'struck'), lookOf(one('h1'), 'weight'), lookOf(one('h1'), 'size')]).toEqual([
    '0',
    '700',
    '32',
  ]);
  expect(absoluteUrl(one('.day a'), 'monday')).toBe(`${site.url}/inner/monday`);
  expect(html).not.toMatch(/Panel|windows-1252|Inner/);
});

test('maps locators to indexes and back, without changing the data', async ({ page, serve }) => {
  await page.goto((await serve(NESTED)).url);
  const view = await viewPage(page);
  const link = page.frameLocator('p iframe').getByRole('link');
  for (const [locator, text] of [
    [page.locator('.job'), 'Resole for Ada'],
    [link, 'Monday'],
  ] as const) {
    const indexes = await view.indexesOf(locator);
    expect(indexes.map((index) => textOf(view.tree.elements[index]!))).toEqual([text]);
    expect(await view.indexesOf(await locator.elementHandles())).toEqual(indexes);
    expect(await view.indexesOf(await locatorOf(view, indexes))).toEqual(indexes);
  }
  await expect(await locatorOf(view, await view.indexesOf(page.locator('i')))).toHaveText(['a', 'b']);
  await expect(await locatorOf(view, [])).toHaveCount(0);
  expect(await view.indexesOf(page.getByText('Panel'))).toEqual([]);
  expect(await freezePage(page)).toBe(view.tree.html);
});

test('keeps form state and JSON-LD, and neither secrets nor running scripts', async ({ page }) => {
  await page.setContent(`<meta name="csrf-token" content="s3cret-meta"><input id="q"><input id="pw" type="password">
    <input type="hidden" name="_token" value="s3cret-form"><input type="hidden" name="x" value="9f8a7b6c5d4e3f2a1b0c">
    <input type="hidden" name="product" value="1042"><input type="checkbox"><textarea></textarea>
    <select><option>S<option>M</select><script type="application/ld+json"></script>
    <script>document.title += 'ran'; document.querySelector('[type$=json]').text = '{"name":"<' + '/script>"}'</script>`);
  await page.fill('#q', 'a "boot"');
  await page.fill('#pw', 's3cret-typed');
  await page.fill('textarea', '\n</textarea>');
  await page.check('[type=checkbox]');
  await page.selectOption('select', 'M');
  const html = await freezePage(page);
  const one = (selector: string) => selectAll(parsePage(html).root, selector)[0]!;
  expect(html).not.toMatch(/s3cret|9f8a7b/);
  expect(attribute(one('[name=product]'), 'value')).toBe('1042');
  expect(JSON.parse(rawText(one('[type$=json]')))).toEqual({ name: '</script>' });

  await page.setContent(html);
  await expect(page).toHaveTitle('ran');
  await expect(page.locator('#q')).toHaveValue('a "boot"');
  await expect(page.locator('textarea')).toHaveValue('\n</textarea>');
  await expect(page.locator('[type=checkbox]')).toBeChecked();
  await expect(page.locator('select')).toHaveValue('M');
});

test('rows that a script puts straight into a table are read like any others', async ({ page }) => {
  await page.setContent('<table></table>');
  await page.evaluate(() => {
    for (const text of ['a', 'b']) {
      document.querySelector('table')!.appendChild(document.createElement('tr')).insertCell().append(text);
    }
  });
  const view = await viewPage(page);
  expect(textsIn(view.tree.html, 'table > tbody > tr > td')).toEqual(['a', 'b']);
  expect((await view.indexesOf(page.locator('tr'))).map((index) => view.tree.elements[index]!.tag)).toEqual([
    'tr',
    'tr',
  ]);
});

test('any tree that a script builds keeps its elements, in order and inside their parents', async ({ page }) => {
  const tags = 'p div span a button form li ul dd h1 h2 b table tbody tr td select option pre nobr x-y'.split(' ');
  const { tree } = fc.letrec((tie) => ({
    tree: fc.tuple(
      fc.constantFrom(...tags),
      fc.array(fc.oneof({ maxDepth: 4 }, fc.constantFrom('text', '\n<&'), tie('tree'), tie('tree')), { maxLength: 3 }),
    ),
  }));
  const parents = await page.evaluate(
    (trees) => {
      const above: (string | undefined)[] = [];
      const build = (parent: HTMLElement, [tag, children]) => {
        const element = parent.appendChild(document.createElement(tag));
        element.id = String(above.push(parent.id || undefined) - 1);
        for (const child of children) typeof child === 'string' ? element.append(child) : build(element, child);
      };
      for (const one of trees) build(document.body.appendChild(document.createElement('section')), one);
      return above;
    },
    fc.sample(tree, { seed: 1, numRuns: 400 }),
  );
  const { root } = parsePage(await freezePage(page));
  const parsed = selectAll(root, '[id]');
  const parentId = (element) => element.parent && (attribute(element.parent, 'id') ?? parentId(element.parent));
  expect(parsed.map((element) => [attribute(element, 'id'), parentId(element)])).toEqual(
    parents.map((id, index) => [`${index}`, id]),
  );
  expect(rawText(root)).toBe(await page.evaluate(() => document.body.textContent));
});
