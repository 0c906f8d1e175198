import { expect, test } from '@playwright/test';
import { correctionsOf } from '../../src/learner/propose/corrections.js';
import { proposePage } from '../../src/learner/propose/page.js';
import { proposeThing } from '../../src/learner/propose/thing/thing.js';
import { parsePage } from '../../src/page/parse/parse.js';
import { textOf } from '../../src/page/text.js';
import { extracted, learnFrom, one, records } from './support.js';

// The lists and pages of web applications: optional facts side by side, icons for labels, and text that users wrote.

const NAMES = ['Ash rake', 'Beech mallet', 'Cedar trug', 'Damson dibber', 'Elm shovel', 'Fir riddle', 'Gean hoe'];
const table = (fields) =>
  Object.fromEntries(
    fields.map(({ name, cells }) => [name, cells.map((own) => own.map(({ text }) => text).join('+'))]),
  );
const columnsOf = (draw) => {
  const rows = NAMES.map((name, i) => `<div class="ticket">${draw(name, i)}</div>`).join('');
  return table(proposePage(parsePage(`<div>${rows}</div>`), { list: 0 }).patterns[0].fields);
};
const heading = (name, i) => `<h3><a href="/${i}">${name}</a></h3>`;

test('a title keeps the code or the emoji that it ends with', () => {
  const ends = ['', ' <code class="mono">dig()</code>', '', ' <span class="pictogram">🌱</span>'];
  const { title } = columnsOf((name, i) => heading(name + (ends[i] ?? ''), i));
  expect(title.slice(0, 4)).toEqual(['Ash rake', 'Beech mallet dig()', 'Cedar trug', 'Damson dibber 🌱']);
});

test('a title whose link breaks off around code is one text', () => {
  const rest = (i) => (i === 2 ? ` <code class="mono">dig()</code><a class="go" href="/${i}"> twice</a>` : '');
  const { title } = columnsOf((name, i) => `<h3><a class="go" href="/${i}">${name}</a>${rest(i)}</h3>`);
  expect(title.slice(1, 3)).toEqual(['Beech mallet', 'Cedar trug dig() twice']);
});

test('a filter that loses the end of a proposed text gets a further example', () => {
  const rest = (i) => (i === 2 ? ' <code class="mono">dig()</code>' : '');
  const html = NAMES.map((name, i) => `<li><h3><a class="go" href="/${i}">${name}</a>${rest(i)}</h3></li>`).join('');
  const page = parsePage(`<ul>${html}</ul>`);
  const [list] = proposePage(page, { list: 0 }).patterns;
  const { match } = learnFrom(page.html, {
    [list.name]: records({ title: { rule: { css: 'a' }, ...one('Ash rake') } }),
  });
  const corrections = correctionsOf(list, match(page), page, 'a.html').filter(({ isWrong }) => isWrong);
  expect(corrections.map(({ path, example }) => `${path} ${example.select}`)).toEqual([
    expect.stringMatching(/^item\.title .*nth-child\(3\).*h3$/),
  ]);
});

test('optional facts that share a class for their looks keep their own columns and names', () => {
  const fact = (kind, text) => `<span class="${kind} inline"><span class="no-wrap">${text}</span></span>`;
  const facts = [
    fact('release', 'R1') + fact('progress', '1 of 2'),
    fact('progress', '3 of 4') + fact('owner', 'Ann 1'),
    fact('release', 'R2') + fact('owner', 'Bob 2'),
  ];
  const found = columnsOf((name, i) => `${heading(name, i)}<div>${facts[i] ?? ''}</div>`);
  expect([found.release, found.progress, found.owner].map((column) => column.slice(0, 3))).toEqual([
    ['R1', '', 'R2'],
    ['1 of 2', '3 of 4', ''],
    ['', 'Ann 1', 'Bob 2'],
  ]);
});

test('like siblings are told apart by their icons, and by the word that opens them', () => {
  const tally = (icon, amount) => `<span class="tally"><i aria-label="${icon}"></i><b>${amount}</b></span>`;
  const found = columnsOf(
    (
      name,
      i,
    ) => `${heading(name, i)}<div>${i % 2 ? '' : tally('Rating', i + 1)}${tally('Stock', i * 3 + 8)}${tally('Sold', i * 2 + 19)}</div>
      ${i % 3 ? `<p class="line">For bed ${'ABCDEFG'[i]}</p>` : ''}<p class="line">Updated <time>2026-03-1${i}</time></p>`,
  );
  expect([found.stock[1], found.sold[1], found.updated[0], found.text[1]]).toEqual([
    '11',
    '21',
    '2026-03-10',
    'For bed B',
  ]);
});

test('a tag that is drawn in two halves stays in its list', () => {
  const tag = (text) => `<a class="tag" href="/tag/${text}"><span class="clip">${text}</span></a>`;
  const halves = '<a class="tag" href="/tag/x"><b class="half">size</b> <i class="rest">large</i></a>';
  const { tag: tags } = columnsOf(
    (name, i) => `${heading(name, i)}<p>${tag(`wood${i}`)}${i === 1 ? halves : i % 2 ? tag('iron') : ''}</p>`,
  );
  expect(tags.slice(0, 4)).toEqual(['wood0', 'wood1+size large', 'wood2', 'wood3+iron']);
});

test('a count is no title, though it is the only link', () => {
  const { title } = columnsOf((name, i) => `<div>${name}</div><a href="/${i}">${i + 2} open orders and returns</a>`);
  expect(title).toEqual(NAMES);
});

test("a page's paragraphs are one description, and the footer is no fact of a heading inside a header", () => {
  const page = (name, i) =>
    parsePage(`<div class="ticket-header"><h1>${name}</h1></div>
      <div class="words"><p>It broke on day ${i}.</p><p>It is ${i + 2} years old.</p></div>
      <footer><p>Rendered: <b>${i + 3}ms</b></p></footer>`);
  expect(table(proposeThing(NAMES.slice(0, 2).map(page)))).toEqual({
    name: ['Ash rake', 'Beech mallet'],
    description: ['It broke on day 0. It is 2 years old.', 'It broke on day 1. It is 3 years old.'],
  });
});

test("a large object inside a JSON record leaves room for the record's own values", () => {
  const owner = (i) => Object.fromEntries(Array.from({ length: 50 }, (_, key) => [`fact${key}`, i]));
  const page = parsePage(JSON.stringify(NAMES.map((name, i) => ({ owner: owner(i), name }))));
  expect(table(proposePage(page).patterns[0].fields).name).toEqual(NAMES);
});

test('the next page of a JSON answer may be named only by its Link header, and the stored page keeps it', () => {
  const link = '<http://api.test/?page=1>; rel="first", <http://api.test/?page=3&ids=1,2>; rel="next"';
  const body = new TextEncoder().encode(JSON.stringify(NAMES.map((name) => ({ name }))));
  const { patterns, paging } = proposePage(parsePage(parsePage(body, { contentType: 'application/json', link }).html));
  expect(table(patterns[0].fields)).toEqual({ name: NAMES });
  expect(textOf(paging.element)).toBe('http://api.test/?page=3&ids=1,2');
});

test('records with many optional fields are not joined into runs that have them all', () => {
  const keys = Array.from({ length: 24 }, (_, index) => `fact${'abcdefghijklmnopqrstuvwx'[index]}`);
  const facts = (i) => Object.fromEntries(keys.map((key) => [key, `${key} ${i}`]));
  const rows = Array.from({ length: 12 }, (_, i) => ({ name: `Tool ${i}`, ...(i % 3 ? {} : facts(i)) }));
  const fields = Object.fromEntries(keys.map((key) => [key, one(`${key} 0`)]));
  const json = JSON.stringify(rows);
  const { tool } = extracted(json, { tool: records({ name: one('Tool 0'), ...fields }) }, json);
  expect(tool.map(({ name }) => name)).toEqual(rows.map(({ name }) => name));
});
