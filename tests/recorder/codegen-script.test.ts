import assert from 'node:assert/strict';
import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { UsageError } from '../../src/base/problem.js';
import { Draft } from '../../src/jobs/draft/draft.js';
import { selectAll } from '../../src/page/css.js';
import { parsePage } from '../../src/page/parse/parse.js';
import { findingOf } from '../../src/recorder/codegen/findings.js';
import { withoutNeedlessSteps } from '../../src/recorder/codegen/playback.js';
import { routeOf } from '../../src/recorder/codegen/route.js';
import { settingArguments } from '../../src/recorder/codegen/run-codegen.js';
import { parseScript } from '../../src/recorder/codegen/script.js';
import { addFinding } from '../../src/recorder/editing/examples.js';
import { openWrapperFolder } from '../../src/store/wrapper-folder.js';
import { accessShape } from '../../src/wrapper/access/access.js';
import { allPatterns } from '../../src/wrapper/patterns.js';

const ACTIONS = `
  await page.goto('https://shop.example/');
  await page.getByLabel('Search').click();
  await page.getByLabel('Search').fill('bots');
  await page.getByLabel('Search').fill('\${boots}');
  await page.locator('#size').selectOption(['8', '9']);
  await page.locator('#code').fill(process.env.CODE);
  await page.getByRole('checkbox').nth(1).check();`;
const ASSERTION = "await expect(page.locator('ul')).toContainText('12 €');";
const TARGETS = {
  'playwright-test': `import { test, expect } from '@playwright/test';
    test.use({ locale: 'de-DE', viewport: { height: 600, width: 800 } });
    test('test', async ({ page }) => {${ACTIONS}
      ${ASSERTION}
      // await expect(page.locator('h1')).toBeVisible();
    });`,
  javascript: `const { chromium } = require('playwright');
    (async () => {
      const browser = await chromium.launch({ headless: false });
      const context = await browser.newContext({ locale: 'de-DE', viewport: { height: 600, width: 800 } });
      const page = await context.newPage();${ACTIONS}
      // ${ASSERTION}
      await page.close();
      // ---------------------
      await context.close();
      await browser.close();
    })();`,
};

for (const [target, text] of Object.entries(TARGETS)) {
  test(`reads the ${target} target`, () => {
    const { tests, settings, problems } = parseScript(text.replaceAll('\n', '\r\n'), 'a.js');
    expect({ settings, problems }).toEqual({
      settings: { locale: 'de-DE', viewport: { width: 800, height: 600 } },
      problems: [],
    });
    expect(withoutNeedlessSteps(tests.flat()).map(({ place, ...line }) => line)).toEqual([
      { step: { goto: 'https://shop.example/' } },
      { step: { fill: "getByLabel('Search')", value: '$${boots}' } },
      { step: { select: '#size', value: ['8', '9'] } },
      { step: { fill: '#code', value: '${CODE}' } },
      { step: { check: "getByRole('checkbox').nth(1)" } },
      { selector: 'ul', text: '12 €' },
    ]);
  });
}

test('names the line of what it cannot use, and runs nothing', () => {
  const unusable = [
    'process.exit(3);',
    "await page.evaluate(() => fetch('/'));",
    "await page1.getByText('a').click();",
    "for (;;) await page.getByText('a').click();",
    "await page.getByText('a').click({ button: 'right' });",
    "await page.getByLabel('a').fill(secret());",
    "await expect(page.getByText('a')).not.toBeVisible();",
    "await expect(page.locator('a')).toBeEmpty();",
    "// await expect(page.locator('a')).toMatchAriaSnapshot(`",
  ];
  const { tests, problems } = parseScript(unusable.join('\n'), 'a.js');
  expect(tests).toEqual([]);
  expect(problems.map(({ place }) => place?.line)).toEqual(unusable.map((_, index) => index + 1));
  expect(() => parseScript('\ndef run(playwright):', 'a.py')).toThrow(/a.py:2:5 {2}script-syntax/);
});

test('a sign-in starts at its form and ends where the form is sent', () => {
  const [home, form, members] = ['', 'sign-in', 'members'].map((path) => `https://shop.example/${path}`) as [
    string,
    string,
    string,
  ];
  const played = (step, from: string, to = from) => ({
    step,
    from,
    to,
    place: { file: 'a.js' },
    typesPassword: step.fill === '#b',
  });
  const steps = [
    played({ click: '.sign-in' }, home, form),
    played({ fill: '#a', value: 'ada' }, form),
    played({ fill: '#b', value: 'dry-socks' }, form),
    played({ click: '.remember' }, form),
    played({ click: '.send' }, form, members),
    played({ click: '.orders' }, members),
  ];
  expect(routeOf(home, steps, 'PASSWORD')).toEqual({
    login: {
      url: form,
      steps: [
        { fill: '#a', value: 'ada' },
        { fill: '#b', value: '${PASSWORD}' },
        { click: '.remember' },
        { click: '.send' },
      ],
    },
    url: members,
    steps: [{ click: '.orders' }],
    hidesPassword: true,
  });
  expect(routeOf('${SHOP_URL}', steps, 'PASSWORD')).toEqual(routeOf(home, steps, 'PASSWORD'));
});

test("a proxy's password stays off codegen's command line", () => {
  expect(
    ['http://ada:p@w@proxy.example:8080', 'ada:pw@proxy.example:8080'].flatMap((proxy) => settingArguments({ proxy })),
  ).toEqual(['--proxy-server=http://proxy.example:8080', '--proxy-server=proxy.example:8080']);
});

test('narrows assertions to their text, and names and groups them by the page', () => {
  const { root } = parsePage(`<h1>Boots</h1><p>Found: 2 boots</p><p>Other words</p>
    <dl><dt>Ships from<dd>Kendal<dt>Returns<dd>Free</dl>
    <table><tr><th>Size<th>In stock<tr><td>eight<td>41<tr><td>nine<td>17</table>
    <ul><li class="product"><h2><a>Fell</a></h2><b class="mt-2 flex">9 €</b><i class="product__tag">dry</i><i class="product__tag">warm</i>
    <li class="product"><h2><a>Yard</a></h2><b class="mt-2 flex">19 €</b></ul>`);
  const body = selectAll(root, 'body')[0]!;
  const texts = ['Boots', '2 boots', 'Kendal', '41', 'Fell', '9 €', 'warm', 'Yard'];
  const findings = texts.map((text) => findingOf(body, { selector: 'body', text })!);
  expect(findings.map(({ element, value }) => `${element.tag} ${value}`)).toEqual([
    'h1 Boots',
    'p 2 boots',
    'dd Kendal',
    'td 41',
    'a Fell',
    'b 9 €',
    'i warm',
    'a Yard',
  ]);
  const draft = Draft.of(openWrapperFolder('shop', 'version: 1\npatterns: {}\n'));
  expect(findings.map((finding) => addFinding(draft, finding)).at(-1)).toBe('product.title');
  expect(allPatterns(draft.current.definition).map(({ path, many }) => path + (many ? '[]' : ''))).toEqual([
    'heading',
    'text',
    'ships_from',
    'in_stock[]',
    'product[]',
    'product.title',
    'product.price',
    'product.tag[]',
  ]);
});

test('reads hooks, constants, types and every test of a spec', () => {
  const { tests, settings, problems } = parseScript(
    `import { expect, type Locator, test } from '@playwright/test';
    interface Boot { name: string }
    const SHELF = 'boots', boot: Boot = { name: 'Fell' };
    test.use({ baseURL: 'https://shop.example' });
    test.describe('shelf', () => {
      test('first', async ({ page }) => {
        const row = rows.filter({ hasText: boot.name });
        await expect.soft(row.locator('b'), 'its sizes').toHaveText(['8', /\\d/]);
      });
      test.skip('second', async ({ page }) => { await page.click('.never'); });
      test('third', async ({ page }) => { await page.fill('#q', process.env.QUERY!); await page.waitForURL(/q/); });
    });
    let rows: Locator;
    test.beforeEach(async ({ page }) => {
      await page.goto(\`/\${SHELF}\` + '?all');
      rows = page.getByRole('row');
    });`,
    'a.spec.ts',
  );
  expect({ settings, problems }).toEqual({ settings: { baseURL: 'https://shop.example' }, problems: [] });
  const selector = "getByRole('row').filter({ hasText: 'Fell' }).locator('b')";
  expect(tests.map((lines) => lines.map(({ place, ...line }) => line))).toEqual([
    [{ step: { goto: '/boots?all' } }, { selector, text: '8' }, { selector }],
    [{ step: { goto: '/boots?all' } }, { step: { fill: '#q', value: '${QUERY}' } }],
  ]);
});

test('constants that double with every line are refused', () => {
  const doubling = Array.from({ length: 60 }, (_, i) => `const a${i + 1} = a${i}.or(a${i});`).join('\n');
  const { problems } = parseScript(`const a0 = page.locator('a');\n${doubling}`, 'a.js');
  expect(problems[0]?.message).toBe('It is too long.');
});

test('a damaged script is refused as bad usage, or gives steps that a wrapper can hold', () => {
  const strays = `'' 'a' 1 -1 1e999 /a/ null {} [] [,] ( ) . , ; ... await page expect not test click fill goto press
    waitForTimeout keyboard toHaveAttribute process constructor`.split(/\s+/);
  const damage = fc.tuple(fc.nat(), fc.nat(2), fc.constantFrom('', ...strays));
  const more = `await page.keyboard.press('Enter'); await page.waitForTimeout(5);
    await expect(page.getByRole('link')).toHaveAttribute('href', '/a'); await page.goto(`;
  const scripts = Object.values(TARGETS).map((text) => text.replace('await page.goto(', more));
  const holds = (text: string, damages: [number, number, string][]) => {
    const tokens: string[] = text.match(/(?:'[^']*'|\w+|\S)\s*/g)!;
    for (const [place, length, stray] of damages) tokens.splice(place % tokens.length, length, stray);
    try {
      const { tests, problems } = parseScript(tokens.join(''), 'recording.js');
      const lines = tests.flat();
      accessShape.steps.parse(lines.flatMap((line) => line.step ?? []));
      for (const { selector, attribute } of lines) {
        if (selector !== undefined) assert(selector && attribute !== '');
      }
      for (const { message } of problems) assert.doesNotMatch(message, /Cannot read|not a function|undefined/);
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
    }
  };
  const property = fc.property(fc.constantFrom(...scripts), fc.array(damage, { minLength: 1, maxLength: 2 }), holds);
  fc.assert(property, { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 500) });
});
