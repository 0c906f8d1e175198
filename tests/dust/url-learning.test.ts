import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { seededRandom, shuffled } from '../../src/base/random.js';
import { compileUrlRules } from '../../src/dust/urls/canonicaliser.js';
import { describeRule } from '../../src/dust/urls/describe.js';
import { crossValidate, learnUrlRules } from '../../src/dust/urls/learn.js';
import { formatUrlRules, parseUrlRules } from '../../src/dust/urls/rule-file.js';
import { DISGUISES, type Dice, dice, learnAndTry, nameOf, rowsOf, shopPage } from './url-sites.js';

const SEEDED = { seed: 8, numRuns: Number(process.env.FUZZ_RUNS ?? 12) };
const S = 'https://shop.example';
const disguises = fc.subarray(Object.keys(DISGUISES) as (keyof typeof DISGUISES)[], { minLength: 1 });

function plantedSite(names: (keyof typeof DISGUISES)[], seed: number) {
  const chance = dice(seed);
  const disguised = (url: string) =>
    names.reduce((result, name) => (chance.random() < 0.5 ? DISGUISES[name](result, chance) : result), url);
  return (number: number) => [shopPage(number), ...[1, 2, 3].map(() => disguised(shopPage(number)))];
}

test.describe('properties', () => {
  test('planted rules are found, while page numbers and product ids stay distinct', () => {
    fc.assert(
      fc.property(disguises, fc.nat(), (names, seed) => {
        const { missed, merged, key } = learnAndTry(plantedSite(names, seed));
        expect({ missed, merged }).toEqual({ missed: 0, merged: 0 });
        expect(key(`${S}/list/new/?page=2&size=20`)).not.toBe(key(`${S}/list/new/?page=1&size=20`));
        expect(key(`${S}/item?colour=red&id=70001`)).not.toBe(key(`${S}/item?colour=red&id=70002`));
      }),
      { ...SEEDED, examples: Object.keys(DISGUISES).map((name) => [[name], 1]) as never, numRuns: SEEDED.numRuns + 6 },
    );
  });

  test('neither the order of the lines nor the names of the clusters matter', () => {
    fc.assert(
      fc.property(disguises, fc.nat(), (names, seed) => {
        const rows = rowsOf(0, 40, plantedSite(names, seed));
        const others = shuffled(rows, seededRandom(seed)).map(({ url, cluster }) => ({ url, cluster: `c${-cluster}` }));
        expect(formatUrlRules(learnUrlRules(others).rules)).toBe(formatUrlRules(learnUrlRules(rows).rules));
      }),
      SEEDED,
    );
  });

  test('learned rules survive their file, and applying twice equals applying once', () => {
    fc.assert(
      fc.property(disguises, fc.nat(), (names, seed) => {
        const rows = rowsOf(0, 40, plantedSite(names, seed));
        const { rules } = learnUrlRules(rows);
        expect(parseUrlRules(formatUrlRules(rules), 'rules.yaml')).toEqual(rules);
        const { key } = compileUrlRules(rules);
        const keys = rows.map(({ url }) => key(url));
        expect(keys.map(key)).toEqual(keys);
      }),
      SEEDED,
    );
  });

  test('any table gives rules that can be read back and lose none of its pages', () => {
    const piece = fc.constantFrom(...'/?&;=%{}|*.-:#+ aA1é', '%2F', 'id', 'deadbeef01', '/index.html', '?p=');
    const url = fc.array(piece, { maxLength: 7 }).map((pieces) => `${S}/${pieces.join('')}`);
    const rows = fc.array(fc.record({ url, cluster: fc.nat(6) }), { minLength: 20, maxLength: 40 });
    fc.assert(
      fc.property(rows, (table) => {
        const { rules, outcome } = learnUrlRules(table, { minSupport: 1 });
        expect(parseUrlRules(formatUrlRules(rules), 'rules.yaml')).toEqual(rules);
        expect(outcome.wrong).toBe(0);
      }),
      SEEDED,
    );
  });
});

const KINDS: Record<string, (n: number, chance: Dice) => string[]> = {
  'http and https': (n) => [`${S}/p/${n}`, `http://shop.example/p/${n}`],
  'a mirror host': (n) => [`${S}/p/${n}`, `https://mirror.other.example/p/${n}`],
  'a mobile host with its own parameter': (n) => [`${S}/p/${n}`, `https://m.shop.example/p/${n}?mobile=1`],
  'a trailing slash': (n) => [`${S}/${nameOf(n)}`, `${S}/${nameOf(n)}/`],
  'a double slash': (n) => [`${S}/${nameOf(n)}/a`, `${S}/${nameOf(n)}//a`],
  'an extension': (n) => [`${S}/${nameOf(n)}`, `${S}/${nameOf(n)}.html`],
  'two extensions': (n) => [`${S}/${nameOf(n)}.htm`, `${S}/${nameOf(n)}.php`],
  'a language prefix': (n) => [`${S}/${nameOf(n)}`, `${S}/en/${nameOf(n)}`],
  'a renamed directory': (n) => [`${S}/news/${n}/a`, `${S}/stories/${n}/a`],
  'two words around a number': (n) => [`${S}/news/${n}/all`, `${S}/story/${n}/print`],
  'both ends of a path': (n) => [`${S}/${nameOf(n)}`, `${S}/amp/${nameOf(n)}.html`],
  'a renamed directory before an abbreviated hash': (n) => [
    `${S}/blob/a1${dice(n).token().slice(0, 8)}`,
    `${S}/show/a1${dice(n).token()}`,
  ],
  'a print suffix': (n) => [`${S}/${nameOf(n)}/`, `${S}/${nameOf(n)}/print/`],
  'an index page before a query': (n) => [`${S}/?id=${n}`, `${S}/index.php?id=${n}`],
  'a session id on every URL': (n, c) => [1, 2].map(() => `${S}/p?id=${n}&s=${c.token()}`),
  'one session id for the whole crawl': (n) => [`${S}/p/${n}`, `${S}/p/${n}?s=${dice(n >> 9).token()}`],
  'a session id after a semicolon': (n, c) => [1, 2].map(() => `${S}/p.do;jsessionid=${c.token()}.node1?id=${n}`),
  'a session id as a segment': (n, c) => [`${S}/p/${n}`, `${S}/${c.token()}/p/${n}`, `${S}/${c.token()}/p/${n}`],
  'a session id in brackets': (n, c) => [1, 2].map(() => `${S}/(S(${c.token()}))/${nameOf(n)}.aspx`),
  'a cache buster': (n, c) => [1, 2].map(() => `${S}/p/${n}?${1_700_000_000 + c.below(1e6)}`),
  'a named timestamp': (n, c) => [1, 2].map(() => `${S}/p/${n}?_=${1_700_000_000 + c.below(1e6)}`),
  'a group of tracking parameters': (n, c) => [
    `${S}/p/${n}`,
    `${S}/p/${n}?utm_source=${c.word()}&utm_id=${c.below(99)}`,
  ],
  'a default value': (n) => [`${S}/l/${n >> 2}?page=${(n % 4) + 1}`, ...(n % 4 ? [] : [`${S}/l/${n >> 2}`])],
  'a default page in the path': (n) => [
    `${S}/${nameOf(n >> 1)}/page/${(n % 2) + 1}/`,
    ...(n % 2 ? [] : [`${S}/${nameOf(n >> 1)}/`]),
  ],
  'a slug after a number': (n, c) => [`${S}/q/${n}`, `${S}/q/${n}/${c.slug()}`],
  'a slug joined to a number': (n, c) => [1, 2].map(() => `${S}/t/${n}-${c.slug()}/`),
  'a slug before a number': (n, c) => [1, 2].map(() => `${S}/${c.slug()}-${n}.html`),
  'a slug in a value': (n, c) => [`${S}/?id=${n}`, `${S}/?id=${n}:${c.slug()}`],
  'a category before a product': (n, c) => [
    `${S}/products/${nameOf(n)}`,
    `${S}/collections/${c.word()}/products/${nameOf(n)}`,
  ],
  'a date before a post': (n) => [`${S}/blog/${nameOf(n)}`, `${S}/blog/${2000 + (n % 7)}/${10 + (n % 3)}/${nameOf(n)}`],
  'a prefix of a value': (n) => [`${S}/log?h=${nameOf(n)}`, `${S}/log?h=refs/heads/${nameOf(n)}`],
  'the case of a value': (n) => [`${S}/find?q=${nameOf(n)}`, `${S}/find?q=${nameOf(n).toUpperCase()}`],
  'an abbreviated hash': (n) => [24, 10].map((length) => `${S}/commit/${`a1${dice(n).token()}`.slice(0, length)}`),
  'a renamed parameter': (n) => ['p', 'page_id'].map((name) => `${S}/${nameOf(n)}?${name}=${n}&x=1`),
  'a parameter that moved into the path': (n) => [`${S}/wiki/A/${nameOf(n)}`, `${S}/w.php?title=A%2F${nameOf(n)}`],
  'two parameters that moved into the path': (n) => [
    `${S}/${nameOf(n % 5)}/${n}.html`,
    `${S}/v.php?c=${nameOf(n % 5)}&id=${n}`,
  ],
  'a move that leaves a fixed parameter': (n) => [`${S}/post/${n}`, `${S}/index.php?view=post&id=${n}`],
  'a page number that moved to the end of any path': (n) =>
    ['?page=', 'page/'].map((mark) => `${S}/${nameOf(n >> 1)}/${mark}${(n % 2) + 2}`),
  'semicolons between parameters': (n) => [`${S}/?a=${n};b=2`, `${S}/?a=${n}&b=2`],
  'plus and %20': (n) => [`${S}/?q=a+${n}`, `${S}/?q=a%20${n}`],
  'escapes that are not UTF-8': (n) => [`${S}/?%F8=%E6${n}`, `${S}/?%f8=%e6${n}&print`],
  'an underscore for a space': (n) => ['_', '%20'].map((space) => `${S}/wiki/${nameOf(n).replaceAll('-', space)}`),
  'a parameter that matters on another path': (n, c) =>
    n % 2 ? [`${S}/user?ref=${n}`] : [1, 2].map(() => `${S}/p?id=${n}&ref=${c.below(50)}`),
  'a parameter that does not matter beside another': (n, c) =>
    n % 2 ? [`${S}/?id=${nameOf(n)}`] : [1, 2, 3].map(() => `${S}/?id=${c.slug()}&idx=${n}`),
  'a link to a post in its thread': (n, c) => [
    `${S}/topic?t=${n}`,
    ...[1, 2].map(() => `${S}/topic?t=${n}&p=${c.below(1e5)}`),
  ],
};

for (const [kind, addressesOf] of Object.entries(KINDS)) {
  test(`learns ${kind}`, () => {
    const chance = dice(1);
    const { missed, merged, rules } = learnAndTry((number) => addressesOf(number, chance), 40);
    expect({ missed, merged }, rules.map(describeRule).join('\n')).toEqual({ missed: 0, merged: 0 });
  });
}

test.describe('caution', () => {
  const rulesFor = (...args: Parameters<typeof learnUrlRules>) => learnUrlRules(...args).rules.map(describeRule);
  const printable = (n: number) => [`${S}/p/${n}`, `${S}/p/${n}?print=1`];

  test('one number for each page may be its newest revision', () => {
    expect(rulesFor(rowsOf(0, 200, (n) => [`${S}/${nameOf(n)}`, `${S}/${nameOf(n)}?oldid=${91_000_000 + n}`]))).toEqual(
      [],
    );
  });

  test('a URL without duplicates refutes a rule', () => {
    const rows = rowsOf(0, 30, printable);
    expect(rulesFor(rows)).toEqual(['drop ?print=1']);
    rows.push({ url: `${S}/p/99`, cluster: 98 }, { url: `${S}/p/99?print=1`, cluster: 99 });
    expect(rulesFor(rows)).toEqual([]);
    expect(learnUrlRules(rows, { maxFalsePositiveRate: 0.05 }).rules).toMatchObject([
      { support: 30, falsePositiveRate: 0.032 },
    ]);
  });

  test('sort orders that often agree give no rule', () => {
    const { random, word } = dice(2);
    const rows = rowsOf(0, 300, (n) => [`${S}/${word()}/${nameOf(n)}/`]).flatMap(({ url, cluster }) => [
      { url, cluster },
      { url: `${url}?sort=size`, cluster: random() < 0.8 ? cluster : -1 - cluster },
    ]);
    expect(rulesFor(rows)).toEqual([]);
  });

  test('a rule keeps to the path where it was seen to hold', () => {
    const rows = rowsOf(0, 10, (n) => [`${S}/p?id=${n}`, `${S}/p?id=${n}&tab=2`]);
    expect(rulesFor([...rows, { url: `${S}/help?tab=2`, cluster: 99 }])).toEqual(['drop ?tab=2, on path /p']);
  });

  test('no session id reaches the rule file', () => {
    const { token } = dice(3);
    const rows = rowsOf(0, 20, (n) => [`${S}/p/${n}`, `${S}/p/${n}?s=${token()}`]);
    const file = formatUrlRules(learnUrlRules(rows).rules);
    expect(file).toContain('?s: null');
    expect(rows.flatMap(({ url }) => url.split('?s=').slice(1)).filter((id) => file.includes(id))).toEqual([]);
  });

  test('a small site learns from three clusters, unless the minimum support is higher', () => {
    expect(rulesFor(rowsOf(0, 2, printable))).toEqual([]);
    expect(rulesFor(rowsOf(0, 3, printable))).toEqual(['drop ?print=1']);
    expect(rulesFor(rowsOf(0, 9, printable), { minSupport: 10 })).toEqual([]);
  });

  test('hosts pool their support, and a host where the rule fails is left out', () => {
    const rows = rowsOf(0, 4, (n) => ['', '?v=1'].map((query) => `https://h${n}.example/${query}`));
    rows.push({ url: 'https://x.example/', cluster: 8 }, { url: 'https://x.example/?v=1', cluster: 9 });
    expect(learnUrlRules(rows).rules).toMatchObject([
      { domains: [0, 1, 2, 3].map((n) => `h${n}.example`), support: 4 },
    ]);
  });

  test('a table too large to search is still validated whole', () => {
    const rows = rowsOf(0, 11_000, printable);
    rows.push(
      ...rowsOf(20_000, 20_003, (n) => [`${S}/p/55${n}`]),
      ...rowsOf(30_000, 30_003, (n) => [`${S}/p/55${n - 10_000}?print=1`]),
    );
    expect(learnUrlRules(rows).outcome).toMatchObject({ saved: 11_000, wrong: 3 });
    expect(learnUrlRules(rows, { maxFalsePositiveRate: 0 }).outcome.wrong).toBe(0);
  });

  test('cross-validation shows that look-ups do not carry over', () => {
    const outcome = crossValidate(rowsOf(0, 60, (n) => [...printable(n), `${S}/${nameOf(n * 7)}`]));
    expect(outcome.saved / outcome.duplicates).toBe(0.5);
    expect(outcome.urls).toBeLessThan(120);
  });
});

test("the paper's rule generalises invariant tokens, fixes variant ones and drops irrelevant ones", () => {
  const rows = rowsOf(0, 5, (n) => [`${S}/a/${n}.htm`, `https://www.shop.example/a/${n}.html`]);
  const { rules } = learnUrlRules(rows, { lifts: false });
  expect(rules).toMatchObject([
    {
      context: { url: '{letters}://{www|}{.|}{letters}.{letters}/{letters}/{digits}.{htm|html}' },
      transformation: { url: '{1}://{4}.{5}/{6}/{7}.htm' },
      support: 5,
    },
  ]);
  expect(compileUrlRules(rules).key('https://www.shop.example/b/77.html')).toBe(`${S}/b/77.htm`);
});
