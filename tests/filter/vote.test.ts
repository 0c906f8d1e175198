import { expect, test } from '@playwright/test';
import { seededRandom } from '../../src/base/random.js';
import { chanceOf, LEAST_CHANCE, ROLES } from '../../src/filter/doubt/chance.js';
import { familyOf } from '../../src/filter/doubt/families.js';
import { BAD_SIGNS, GOOD_SIGNS } from '../../src/filter/doubt/signs.js';
import type { Filter, Voter } from '../../src/filter/filter.js';
import { shapeOf } from '../../src/filter/shape.js';
import { isTaken } from '../../src/filter/tally.js';
import { compileFilters } from '../../src/filter/vote.js';
import { selectAll } from '../../src/page/css.js';
import { parsePage } from '../../src/page/parse/parse.js';
import { spanOf } from '../../src/page/span.js';

const by = (feature: string, value: string, path = './/span'): Voter => ({
  path,
  tree: { [feature]: { [value]: true } },
  weight: 1,
});
const stated: Voter = { data: 'Product.name', weight: 1 };

function vote(html: string, filter: Filter, many = false) {
  return compileFilters([filter], { many, isRecord: false })(spanOf(parsePage(html).root));
}
const taken = (...args: Parameters<typeof vote>) =>
  vote(...args)
    .filter(isTaken)
    .map(({ text }) => text);

const PRICE: Filter = {
  voters: [by('class', 'price'), by('label', 'price'), by('position', '1'), by('is-currency', 'yes')],
  shape: shapeOf(['£12.00']),
  key: 'price',
};

test('each voter belongs to the family of its first test', () => {
  const families = {
    name: [by('class', 'price'), by('@itemprop', 'price'), { path: './/h1', tree: true, weight: 1 }],
    label: [by('label', 'price'), by('starts', 'price:')],
    header: [by('column', 'price')],
    region: [by('parent.class', 'buy'), by('ancestor.id', 'main')],
    position: [by('position', '2'), by('previous.class', 'name'), { path: './div/p', tree: true, weight: 1 }],
    looks: [by('is-currency', 'yes'), by('inner.tag', 'b')],
    data: [stated],
    head: [{ data: '<title>', weight: 1 }],
  };
  for (const [family, voters] of Object.entries(families))
    for (const voter of voters) expect(familyOf(voter), JSON.stringify(voter)).toBe(family);
});

test('a value that every voter names is sure', () => {
  const [tally, ...others] = vote('<p>Price: <span class=price>£14.50</span>', PRICE);
  expect(others).toEqual([]);
  expect(tally).toMatchObject({ text: '£14.50', share: 1, outcome: 'taken' });
  expect(tally?.chance).toBeGreaterThan(0.95);
});

test('votes for one value are pooled across its places and its extents', () => {
  const voters = [by('class', 'a'), by('class', 'b'), by('class', 'c', './/p')];
  const tallies = vote('<div><span class=a>Oak</span></div><p class=c><span class=b>Oak</span></p>', { voters });
  expect(tallies.filter(isTaken)).toMatchObject([{ text: 'Oak', share: 1 }]);
});

test('many voters of one family do not outvote the structured data', () => {
  const voters = [stated, by('position', '1'), by('position-from-end', '2'), by('next.tag', 'span')];
  const data = '<script type="application/ld+json">{"@type":"Product","name":"Fell boot"}</script>';
  expect(taken(`${data}<p><span>New today</span><span>Fell boot</span>`, { voters })).toEqual(['Fell boot']);
});

test('a value under another label is rejected, whatever its place and looks', () => {
  expect(vote('<p>Deposit: <span>£14.50</span>', PRICE)).toMatchObject([{ outcome: 'rejected' }]);
});

test('a name that the other records have counts against the record that lacks it', () => {
  const voters = [by('class', 'price'), by('position', '1'), by('next.tag', 'i'), by('is-currency', 'yes')];
  const thirdOf = (...names: string[]) => {
    const page = parsePage(names.map((name, i) => `<p><span class=${name}>£1${i}.00</span><i>a night</i>`).join(''));
    const records = selectAll(page.root, 'p').map(spanOf);
    return compileFilters([{ voters, shape: PRICE.shape }], { many: false, isRecord: false })(records[2]!, records)[0];
  };
  expect(thirdOf('price', 'price', 'fee', 'price', 'price', 'price')?.outcome).toBe('withheld');
  // Where no record has it, the class has been renamed.
  expect(thirdOf('cost', 'cost', 'cost', 'cost', 'cost', 'cost')?.chance).toBeGreaterThan(LEAST_CHANCE.sure);
});

test('an item that one voter adds to a list is rejected', () => {
  const voters = [by('class', 'tag'), by('parent.id', 'tags'), by('lead', 'tag'), by('outline', 'a')];
  const html = '<p><span>Home</span><p id=tags><b>Tags:</b> <span class=tag>oak</span> <span class=tag>elm</span>';
  expect(taken(html, { voters }, true)).toEqual(['oak', 'elm']);
});

test('no good sign lowers a chance, and no bad sign raises it', () => {
  const random = seededRandom(16);
  const names = Object.keys({ ...GOOD_SIGNS, ...BAD_SIGNS });
  for (const role of ROLES) {
    for (const name of names) {
      const signs = Object.fromEntries(names.filter(() => random() < 0.2).map((sign) => [sign, random()]));
      const change = chanceOf({ ...signs, [name]: 1 }, role) - chanceOf({ ...signs, [name]: 0 }, role);
      expect(name in GOOD_SIGNS ? change : -change, `${role} ${name}`).toBeGreaterThanOrEqual(0);
    }
  }
});

test('a voter by looks only seconds what the others name, unless they name nothing', () => {
  const far = `${'<p>Text</p>'.repeat(10)}<div><i></i><span></span><span>£99.00</span></div>`;
  const nominees = (html: string) => vote(html, PRICE, true).map(({ text, voters }) => [text, voters.length]);
  expect(nominees(`<p>Price: <span class="price">£12.00</span></p>${far}`)).toEqual([['£12.00', 4]]);
  expect(nominees(far)).toEqual([['£99.00', 1]]);
});
