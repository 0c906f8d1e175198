import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { shortSelector } from '../../src/learner/explain/selectors.js';
import { clusterByShape } from '../../src/learner/rules/cluster.js';
import { editDistance, type LabelledTree } from '../../src/learner/rules/edit-distance.js';
import { selectAll } from '../../src/page/css.js';
import { parsePage } from '../../src/page/parse/parse.js';
import { randomPage } from './random-page.js';
import { each, learnFrom, one, records } from './support.js';

const seeded = (numRuns: number) => ({ seed: 20_050, numRuns });

const tree = (depth: number): fc.Arbitrary<LabelledTree> =>
  fc.record({
    label: fc.constantFrom('a', 'b', 'c'),
    children: depth ? fc.array(tree(depth - 1), { maxLength: 2 }) : fc.constant([]),
  });

/** The definition: delete, insert or match the rightmost root of a forest, and take the cheapest. */
function bruteForce(a: LabelledTree[], b: LabelledTree[]): number {
  const [x, y] = [a.at(-1), b.at(-1)];
  const [restA, restB] = [a.slice(0, -1), b.slice(0, -1)];
  const ways = [
    x && 1 + bruteForce([...restA, ...x.children], b),
    y && 1 + bruteForce(a, [...restB, ...y.children]),
    x && y && Number(x.label !== y.label) + bruteForce(x.children, y.children) + bruteForce(restA, restB),
  ].filter((cost) => cost !== undefined);
  return ways.length ? Math.min(...ways) : 0;
}

test('edit distance agrees with a brute-force one', () => {
  fc.assert(
    fc.property(tree(2), tree(2), (a, b) => editDistance(a, b) === bruteForce([a], [b])),
    seeded(300),
  );
});

test('a new pivot takes the earlier examples that are nearer to it', () => {
  const chain = (labels: string) =>
    [...labels].reduce<LabelledTree>((below, label) => ({ label, children: [below] }), { label: '', children: [] });
  expect(clusterByShape(['aaaaa', 'aaabb', 'aabbb', 'aaaaa'], chain)).toEqual([
    ['aaaaa', 'aaaaa'],
    ['aaabb', 'aabbb'],
  ]);
});

test('filters give every example and no negative, and the same examples give the same bytes', () => {
  const holds = (seed: number) => {
    const { html, wanted, unwanted, patterns } = randomPage(seed);
    const { faults, extract, text } = learnFrom(html, patterns);
    const data = extract(html) as Record<string, string[]>;
    expect(faults).toEqual([]);
    expect(data).toEqual({ list: expect.arrayContaining(wanted), closed: wanted, single: wanted[0] });
    expect(data.list!.filter((value) => unwanted.includes(value))).toEqual([]);
    expect(learnFrom(html, patterns).text).toBe(text);
  };
  fc.assert(fc.property(fc.noShrink(fc.nat()), holds), seeded(Number(process.env.FUZZ_RUNS ?? 40)));
});

test('a short selector matches its element alone', () => {
  for (let seed = 0; seed < 10; seed++) {
    const page = parsePage(randomPage(seed).html);
    for (const element of page.elements)
      expect(selectAll(page.root, shortSelector(element)).map(({ order }) => order)).toEqual([element.order]);
  }
});

const changes = fc.record({
  hash: fc.stringMatching(/^[a-z][0-9][a-z]{2}[0-9]$/),
  wrapped: fc.subarray(['main', 'list', 'card', 'price', 'facts']),
  banner: fc.constantFrom('', 'top', 'main', 'list'),
  reordered: fc.boolean(),
  minified: fc.boolean(),
});

function shop(
  names: string[],
  { hash = 'a1bc2', wrapped = [] as string[], banner = '', reordered = false, minified = false } = {},
) {
  const tag = (name: string, kind: string, content: string) => {
    const attributes = [`class="${kind}_${hash}"`, 'dir="ltr"', 'translate="no"'];
    const markup = `<${name} ${(reordered ? attributes.reverse() : attributes).join(' ')}>\n  ${content}\n</${name}>\n`;
    return wrapped.includes(kind) ? `<div>${markup}</div>` : markup;
  };
  const bannerAt = (place: string) =>
    banner === place ? '<div class="promo"><h3>Winter sale</h3><span>£5 off</span></div>' : '';
  const cards = each(names, (name) =>
    tag(
      'article',
      'card',
      tag('h3', 'name', name) + tag('span', 'price', `£${name.length}.50`) + tag('span', 'stock', 'In stock'),
    ),
  );
  const facts = tag(
    'dl',
    'facts',
    `<dt>Items</dt><dd>${names.length}</dd><dt>Updated</dt><dd>${names[0]!.length} May 2025</dd>`,
  );
  const html =
    bannerAt('top') +
    tag(
      'main',
      'main',
      bannerAt('main') +
        tag('h1', 'title', `All about ${names[0]}s`) +
        facts +
        tag('div', 'list', bannerAt('list') + cards),
    );
  return minified ? html.replace(/\s*\n\s*/g, '') : html;
}

test('harmless changes to a page leave its data the same', () => {
  const { extract } = learnFrom(shop(['Jug', 'Kettle', 'Saucepan']), {
    title: one('All about Jugs'),
    updated: one('3 May 2025'),
    item: records({ name: one('Jug'), price: one('£3.50') }),
  });
  const item = [
    { name: 'Ladle', price: '£5.50' },
    { name: 'Colander', price: '£8.50' },
  ];
  const holds = (change: Parameters<typeof shop>[1]) => {
    expect(extract(shop(['Ladle', 'Colander'], change))).toEqual({
      title: 'All about Ladles',
      updated: '5 May 2025',
      item,
    });
  };
  fc.assert(fc.property(changes, holds), seeded(200));
});
