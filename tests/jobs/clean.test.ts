import { article, PARAGRAPHS } from '../dust/content/pages.js';
import { folderWith, jsonLines, wrapwright } from '../support/cli.js';
import { expect, test } from '../support/demo.js';

test('jsonl gives a line for each input, and a bad one stops nothing', async () => {
  const files = {
    'a.html': article(),
    'shell.html': '<!doctype html><div id="app"></div>',
    'answer.json': '{"error": "Too many requests"}',
  };
  const { code, stdout } = await wrapwright(['clean', 'gone.html', ...Object.keys(files), '--with', 'markdown'], {
    cwd: folderWith(files),
  });
  expect(code).toBe(1);
  expect(jsonLines(stdout)).toMatchObject([
    { source: 'gone.html', error: {} },
    {
      source: 'a.html',
      title: 'River floods the meadow',
      author: null,
      text: expect.stringContaining(PARAGRAPHS[0]!),
      markdown: expect.stringMatching(/^# River/),
    },
    { source: 'shell.html', text: '', warnings: [{ code: 'no-text' }] },
    { source: 'answer.json', error: { code: 'not-html' } },
  ]);
});

test('text has its title once, and no control characters', async () => {
  const stdin = article({ texts: PARAGRAPHS.map((text) => `${text}\x1b`) });
  const { code, stdout } = await wrapwright(['clean', '-'], { stdin });
  expect([code, stdout]).toEqual([0, `River floods the meadow\n\n${PARAGRAPHS.join('\n\n')}\n`]);
});

test("the demo's article, listing, product and table lose their noise, with and without a site model", async ({
  demo,
}) => {
  const wanted = {
    '/journal/waxing': ['Mud does more harm', 'What suits which leather', 'Nubuck\tWater-based spray\tMonthly'],
    '/catalogue': ['Fell boot', '£116.00', 'Thicket boot'],
    '/products/1': ['made for steep, stony ground', 'Weight\t825 g'],
    '/stock': ['In stock', 'Fell boot\tTT-1001'],
  };
  const [cwd, urls] = [folderWith(), Object.keys(wanted).map((path) => demo.url + path)];
  expect((await wrapwright(['noise', 'learn', ...urls, '--output', 'site.yaml'], { cwd })).code).toBe(0);
  for (const flags of [[], ['--site', 'site.yaml']]) {
    const lines = jsonLines((await wrapwright(['clean', ...urls, '--format', 'jsonl', ...flags], { cwd })).stdout);
    for (const [index, texts] of Object.values(wanted).entries()) {
      for (const text of texts) expect(lines[index].text).toContain(text);
      expect(lines[index].text).not.toMatch(/cookies|Advertisement|Sponsored|dubbin|Newsletter|imaginary shop/);
    }
  }
});

test('a site model that cannot be read is bad usage', async () => {
  const { code, stderr } = await wrapwright(['clean', '-', '--site', 'gone.yaml'], {
    cwd: folderWith(),
    stdin: article(),
  });
  expect(code).toBe(2);
  expect(stderr).toContain('gone.yaml');
});

test('--explain shades what is removed, says why, and requests nothing', async ({ demo, page }) => {
  const { stdout } = await wrapwright(['clean', `${demo.url}/journal/waxing`, '--explain']);
  const requests = demo.requests.length;
  await page.setContent(stdout);
  const sections = page.frameLocator('iframe').locator('section');
  await expect(sections.filter({ hasText: 'Mud does more harm' })).toContainText('Kept');
  await expect(sections.filter({ hasText: 'We use cookies' })).toContainText('Removed: cookie notice');
  const advert = sections.filter({ hasText: 'Drystone dubbin' });
  await expect(advert).toContainText('Removed: advertisement');
  await expect(advert).toHaveCSS('background-color', 'rgb(246, 233, 231)');
  expect(demo.requests).toHaveLength(requests);
});

test('--with beside another format is refused, not ignored', async () => {
  const result = await wrapwright(['clean', '-', '--with', 'html', '--format', 'markdown'], { stdin: '<p>Boots' });
  expect(result).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining('--format jsonl') });
});
