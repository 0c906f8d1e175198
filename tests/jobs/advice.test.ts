import { expect, test } from '@playwright/test';
import { folderWith, wrapwright } from '../support/cli.js';

function wrapperWith(html: string, patterns: string, more: Record<string, string> = {}) {
  return folderWith({ 'w/snapshots/a.html': html, 'w/wrapper.yaml': `version: 1\npatterns:\n${patterns}`, ...more });
}

const KETTLE = '<h1>Kettle</h1><p><b>Price:</b> <span class="price">£20</span></p><p><b>Post:</b> <span>£3</span></p>';

test('learn says what each pattern finds, and which has no example', async () => {
  const cwd = wrapperWith(KETTLE, '  price: { examples: [{ value: £20 }] }\n  brand: {}\n');
  const { code, stderr } = await wrapwright(['learn', 'w'], { cwd });
  expect(code).toBe(0);
  expect(stderr).toContain('price  1 value: "£20"');
  expect(stderr).toMatch(/wrapper.yaml:4:3 {2}no-examples\nbrand has no example/);
  expect(stderr).not.toContain('weak-filter');
});

test('learn warns of a filter that relies on position', async () => {
  const cwd = wrapperWith(
    `<div>${['7', '8', '9'].map((n) => `<span>${n}</span> `).join('')}</div>`,
    '  size: { examples: [{ value: 8 }] }\n',
  );
  expect((await wrapwright(['learn', 'w'], { cwd })).stderr).toContain(
    'size relies on position or generated names alone',
  );
});

test('learn names the node whose marking would settle the most doubt', async () => {
  const swapped =
    '<h1>Toaster</h1><p><b>Post:</b> <span class="price">£4</span></p><p><b>Price:</b> <span>£30</span></p>';
  const cwd = wrapperWith(KETTLE, '  price: { examples: [{ page: a, value: £20 }] }\n', {
    'w/snapshots/b.html': swapped,
  });
  expect((await wrapwright(['learn', 'w'], { cwd })).stderr).toMatch(
    /Does "£(4|30)" belong to price\?.*on snapshots\/b.html, line 1/,
  );
});

test('a broken wrapper does not stop the others from being learned', async () => {
  const cwd = wrapperWith(KETTLE, '  price: { examples: [{ value: £20 }] }\n', {
    'a/wrapper.yaml': 'version: 1\npaterns: {}',
  });
  const { code, stderr } = await wrapwright(['learn', '.'], { cwd });
  expect([code, stderr]).toEqual([2, expect.stringContaining('filters.yaml. On 1 snapshot')]);
});

test('explain gives the candidates, the votes and the deciding features in words', async () => {
  const other =
    '<h1>Toaster</h1><p><b>Post:</b> <span>£4</span></p><p><b>Price:</b> <span class="price">£30</span></p>';
  const cwd = wrapperWith(KETTLE, '  price: { examples: [{ value: £20 }] }\n', { 'b.html': other });
  const { stdout } = await wrapwright(['explain', 'w', 'b.html'], { cwd });
  expect(stdout).toMatch(
    /^price: 1 taken\n {2}"£30" in <span class="price">, line 1\n {4}taken \(\d+% of the vote, \d+% chance/,
  );
  expect(stdout).toContain('yes  it comes right after the text "price"');
  const unknown = await wrapwright(['explain', 'w', 'b.html', '--pattern', 'cost'], { cwd });
  expect([unknown.code, unknown.stderr]).toEqual([2, expect.stringContaining('The patterns are: price.')]);
});

test('learn warns of a record that is a group of records', async () => {
  const card = (n: number) => `<div class="card"><h3>Boot ${n}</h3><span>£${n}</span></div>`;
  const html = `<section><h2>Boots</h2>${card(1)}${card(2)}</section><section><h2>Hats</h2>${card(3)}${card(4)}</section>`;
  const fields = Object.entries({ group: 'Boots', name: 'Boot 1', price: '£1' }).map(
    ([name, value]) => `      ${name}: { examples: [{ value: ${value} }] }\n`,
  );
  const cwd = wrapperWith(html, `  item:\n    many: true\n    patterns:\n${fields.join('')}`);
  expect((await wrapwright(['learn', 'w'], { cwd })).stderr).toContain('record-too-large');
});

test('learn shows long addresses by the ends in which they differ', async () => {
  const link = (n: number) => `https://shop.example/catalogue/boots/products/${n}`;
  const cwd = wrapperWith(
    `<a href="${link(1)}">Fell</a> <a href="${link(2)}">Yard</a>`,
    `  links: { many: true, attribute: href, examples: [{ select: a }] }\n`,
  );
  expect((await wrapwright(['learn', 'w'], { cwd })).stderr).toMatch(/"….*products\/1", "….*products\/2"/);
});
