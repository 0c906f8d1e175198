import { expect, test } from '@playwright/test';
import { seededRandom } from '../../src/base/random.js';
import { compileTree, type DecisionTree } from '../../src/filter/decision-tree.js';
import { compileFeature } from '../../src/filter/features/features.js';
import { compileWindows } from '../../src/filter/search/windows.js';
import { xpathOf } from '../../src/page/markup.js';
import { parsePage } from '../../src/page/parse/parse.js';
import { spanOf } from '../../src/page/span.js';
import type { Page } from '../../src/page/tree.js';

const TEXTS = ['Price:', 'PRICES', 'Pri&shy;ce', 'ISBN-13:', 'İzmir', 'ΟΔΟΣ', '価格', 'Add  to\ncart', '12', '—', ' '];
const ATTRIBUTES = [
  '',
  'hidden',
  'class="card productTitles"',
  'class="Card_price__x9f2a"',
  'id=main-2041',
  'itemprop="name headline"',
  'title=" Two  words "',
  'href="/Boots/1.HTML?Page=2"',
  'style="BORDER : 1px solid red"',
];
const PROPERTIES = 'class id word link style @title @itemprop @href label lead after holds address tag'.split(' ');
const RELATIONS = ['', 'parent.', 'grandparent.', 'ancestor.', 'previous.', 'next.'];
const FEATURES = RELATIONS.flatMap((relation) => PROPERTIES.map((property) => relation + property));

function randomPage(seed: number) {
  const random = seededRandom(seed);
  const pick = <T>(items: readonly T[]) => items[Math.floor(random() * items.length)]!;
  const content = (depth: number): string =>
    Array.from({ length: 1 + Math.floor(random() * 4) }, () => {
      const tag = pick(['div', 'div', 'span', 'b']);
      return depth && random() < 0.7 ? `<${tag} ${pick(ATTRIBUTES)}>${content(depth - 1)}</${tag}>` : pick(TEXTS);
    }).join('');
  const page = parsePage(content(4) + content(4));
  const valuesOf = (feature: string) => [
    ...new Set(page.nodes.flatMap((node) => compileFeature(feature)(node, spanOf(page.root)))),
  ];
  return { page, pick, valuesOf };
}

function acceptedOutside(tree: DecisionTree, page: Page) {
  const windows = compileWindows({ path: './/node()', tree, weight: 1 })(page) ?? [{ from: 0, to: page.nodes.length }];
  const accepts = compileTree(tree);
  return page.nodes
    .slice(1)
    .filter((node) => !windows.some(({ from, to }) => from <= node.order && node.order <= to))
    .filter((node) => accepts(node, spanOf(page.root)))
    .map(xpathOf);
}

test('no node has a value outside the windows of that value', () => {
  for (let seed = 0; seed < 15; seed++) {
    const { page, valuesOf } = randomPage(seed);
    const trees = FEATURES.flatMap((feature) => valuesOf(feature).map((value) => ({ [feature]: { [value]: true } })));
    expect(trees.filter((tree) => acceptedOutside(tree, page).length)).toEqual([]);
  }
});

test('a tree of several tests accepts no node outside its windows', () => {
  for (let seed = 0; seed < 15; seed++) {
    const { page, pick, valuesOf } = randomPage(seed);
    const treeOf = (depth: number): DecisionTree => {
      if (!depth) return pick([true, true, false]);
      const feature = pick(FEATURES);
      const values = [...valuesOf(feature), '!missing', '!other'];
      return { [feature]: Object.fromEntries([1, 2].map(() => [pick(values), treeOf(pick([0, depth - 1]))])) };
    };
    const trees = Array.from({ length: 60 }, () => treeOf(3));
    expect(trees.filter((tree) => acceptedOutside(tree, page).length)).toEqual([]);
  }
});

test('windows hold little more than what the tree accepts', () => {
  const page = parsePage(`${'<p>Other</p>'.repeat(50)}<p>Price:</p><p style="border: 1px solid red">9</p><p>End</p>`);
  const inside = (tree: DecisionTree) =>
    compileWindows({ path: './/node()', tree, weight: 1 })(page)?.flatMap(({ from, to }) =>
      page.nodes.slice(from, to + 1).map(({ tag }) => tag),
    );
  expect(inside({ style: { 'border:1pxsolidred': true } })).toEqual(['p', '#text']);
  expect(inside({ tag: { p: { label: { price: true } } } })).toEqual(['#text', 'p', '#text']);
});
