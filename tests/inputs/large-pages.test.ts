import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from '@playwright/test';
import { selectAll } from '../../src/page/css.js';
import { toHtml, xpathOf } from '../../src/page/markup.js';
import { parsePage } from '../../src/page/parse/parse.js';
import { MOST_DEPTH } from '../../src/page/parse/tree-builder.js';
import { textOf } from '../../src/page/text.js';
import { ROOT, run } from '../support/cli.js';

// Quadratic work on any of these would outlast the test's timeout.
const MANY = 100_000;
const repeated = (write) => Array.from({ length: MANY }, (_, i) => write(i)).join('');

test('a long list is selected, styled and addressed', () => {
  const { root } = parsePage(`<style>.none ~ li, li:nth-child(even) {display:none}</style><ul>${'<li>a'.repeat(MANY)}`);
  expect(textOf(root).length).toBe(MANY - 1);
  expect(selectAll(root, 'li:nth-last-of-type(n+2)').map(xpathOf).at(-1)).toBe(`/html/body/ul/li[${MANY - 1}]`);
});

test('a tag may have any number of attributes', () => {
  const attributes = repeated((i) => ` a${i}=1`);
  const [body] = selectAll(parsePage(`<body${attributes} a7=2 a77=2><body${attributes} last>`).root, 'body');
  expect([body.attrs.length, body.attrs[77].value]).toEqual([MANY + 1, '1']);
});

test('a huge or broken style sheet is read', () => {
  const broken = [
    '\\"'.repeat(MANY),
    'url('.repeat(MANY),
    `${'['.repeat(MANY)}{display:none}`,
    `a{content:"${'x'.repeat(5e6)}"}`,
  ];
  for (const css of [repeated((i) => `.c${i}{display:block}`), ...broken]) {
    expect(textOf(parsePage(`<style>.c7.x{display:none}${css}</style><p class="c7 x">a<p class=c8>b`).root)).toBe('b');
  }
});

test('depth needs no recursion, and has a limit', () => {
  const depth = MOST_DEPTH - 10;
  const { root } = parsePage(`<style>p span{display:none}</style>${'<span>'.repeat(depth)}a`);
  expect([textOf(root), selectAll(root, 'body:has(i), body span').length]).toEqual(['a', depth]);
  expect(toHtml([root])).toContain('a</span></span>');
  expect(() => parsePage('<span>'.repeat(MOST_DEPTH + 1))).toThrow('page-too-deep');
});

/** Runs a script that has `parsePage` and `textOf`, in a process with a small heap. */
async function withHeapOf(megabytes, script) {
  const module = (name) => JSON.stringify(pathToFileURL(join(ROOT, 'dist/page', name)).href);
  const imports = `import { parsePage } from ${module('parse/parse.js')}; import { textOf } from ${module('text.js')};`;
  return run(process.execPath, [`--max-old-space-size=${megabytes}`, '--input-type=module', '-e', imports + script]);
}

test('a 10 MB page of 100,000 records fits in 400 MB', async () => {
  const record =
    '<li class="item"><a href="/p/12345">Fell boot</a> <span class="price">12.50</span> <i>In stock</i></li>';
  const { stdout } = await withHeapOf(400, `console.log(textOf(parsePage('${record}'.repeat(${MANY})).root).length)`);
  expect(Number(stdout)).toBe('Fell boot 12.50 In stock '.length * MANY - 1);
});

test('a small page that multiplies its elements is refused within 1 GB', async () => {
  const open = "Array.from({ length: 1000 }, (_, i) => '<b id=' + i + '>').join('')";
  const { stderr } = await withHeapOf(1000, `parsePage('<p>' + ${open} + '<p>x'.repeat(${MANY}))`);
  expect(stderr).toContain('page-too-large');
});
