import { expect, test } from '@playwright/test';
import { learnWrapper } from '../../src/learner/learn.js';
import { withBaseline } from '../../src/monitor/baseline.js';
import { judgePage } from '../../src/monitor/judge.js';
import { parsePage } from '../../src/page/parse/parse.js';
import { parseLearned, stringifyLearned } from '../../src/wrapper/learned.js';
import { compileWrapper } from '../../src/wrapper/match.js';

const OLD = [
  'Fell boot',
  'Yard clog',
  'Moor wader',
  'Scree shoe',
  'Tarn sandal',
  'Ridge boot',
  'Beck wader',
  'Crag shoe',
];
const NEW = [
  'Glen boot',
  'Dale clog',
  'Peat wader',
  'Cairn shoe',
  'Loch sandal',
  'Heath boot',
  'Ford wader',
  'Tor shoe',
];

const frame = (main: string) =>
  `<title>Shop</title><header class="top"><nav><a href="/">The boot shop</a></nav></header><main class="content"><h1>Boots</h1>${main}</main><footer class="end">Since 1901</footer>`;
const row = (cells: string[], tag = 'td') => `<tr>${cells.map((cell) => `<${tag}>${cell}</${tag}>`).join('')}</tr>`;
const table = (rows: string[], headers?: string[]) =>
  frame(`<table><thead>${headers ? row(headers, 'th') : ''}</thead><tbody>${rows.join('')}</tbody></table>`);
const trade = (index: number) => `£${31 + index}.00`;
const retail = (index: number) => `£${62 + index}.50`;
const stock = (names: string[], cells = (name: string, i: number) => [name, trade(i), retail(i)]) =>
  names.map((name, index) => row(cells(name, index)));
const cell = (column: number) => ({ rule: { css: `td:nth-child(${column})` } });
const ROWS = {
  boot: {
    many: true,
    rule: { css: 'tbody tr:has(td + td)' },
    patterns: { name: cell(1), cost: cell(2), full: cell(3) },
  },
};

/** Gives a page's verdict with the codes of its problems. The baseline goes through filters.yaml. */
function judgeWith(patterns: object, snapshots: string | Record<string, string>, edit = (learned) => learned) {
  const definition = { version: 1, patterns };
  const named = Object.entries(typeof snapshots === 'string' ? { old: snapshots } : snapshots);
  const pages = new Map(named.map(([name, html]) => [`snapshots/${name}.html`, parsePage(html)]));
  const learned = withBaseline({ definition, learned: learnWrapper(definition, { pages }).learned }, pages);
  const wrapper = { definition, learned: edit(parseLearned(stringifyLearned(learned), 'filters.yaml')) };
  return (html: string) => {
    const page = parsePage(html);
    const { verdict, problems } = judgePage(wrapper, page, compileWrapper(wrapper)(page));
    return [verdict, ...new Set(problems.map(({ code }) => code))].join(' ');
  };
}

test('a column under another header has changed, unless it has only been reworded', () => {
  const judge = judgeWith(ROWS, table(stock(OLD), ['Model', 'Trade price', 'Retail']));
  expect(
    judge(
      table(
        stock(NEW, (name, i) => [name, `£${i + 3}.95`, retail(i)]),
        ['Model', 'Delivery', 'Retail'],
      ),
    ),
  ).toBe('changed label-changed');
  const fresh = stock(NEW, (name, i) => [name, trade(i + 20), retail(i + 20)]);
  expect(judge(table(fresh, ['Model', 'Price (net)', 'Rtl']))).toBe('ok');
  expect(judge(table(fresh, ['Schuh', 'Einkauf', 'Verkauf']))).toBe('ok');
  expect(judge(table(stock(OLD), ['Model', 'Wholesale', 'Retail']))).toBe('ok');
});

test('known values show that columns of one shape have moved, and new prices are no change', () => {
  const judge = judgeWith(ROWS, table(stock(OLD)));
  const withCells = (cells) => judge(table(stock(OLD, cells)));
  expect(withCells((name, i) => [name, retail(i), trade(i)])).toBe('changed known-value-missed');
  expect(withCells((name, i) => [name, trade(i), `£${i + 3}.95`, retail(i)])).toBe('changed known-value-missed');
  expect(withCells((name, i) => [name, trade(i + 10), retail(i + 10)])).toBe('ok');
  expect(withCells((name, i) => [name, trade(i), retail(i + 10), `<s>${retail(i)}</s>`])).toBe('ok');
});

test('what only stands in for a value is a change', () => {
  const column = judgeWith(ROWS, table(stock(OLD)));
  for (const name of [(i) => `${NEW[i].replace(' ', '-')}.jpg`, () => 'Vain jäsenille', () => 'undefined'])
    expect(column(table(stock(NEW, (_, i) => [name(i), trade(i), retail(i)])))).toBe('changed stand-in');
  const single = judgeWith({ maker: { rule: { css: 'p' } } }, frame('<p>Tarn & Tor</p>'));
  for (const text of ['Log in to see', 'Members only', '<a href="/login?to=1">Kirjaudu</a>', '{{ maker }}'])
    expect(single(frame(`<p>${text}</p>`))).toBe('changed stand-in');
  for (const text of ['Sign in Stone Ltd', '<a href="/makers/log-in-style">Moor & Sons</a>'])
    expect(single(frame(`<p>${text}</p>`))).toBe('ok');
});

test('records that stand on the page in other markup are missed, and a list that shrinks is not', () => {
  const card = (name: string) => `<li class="card"><h2>${name}</h2><b>Stitched by hand</b></li>`;
  const tile = (name: string) => `<div><span>${name}</span> <i>Stitched by hand</i></div>`;
  const list = (items: string[], after = '') => frame(`<ul>${items.join('')}</ul>${after}`);
  const patterns = { boot: { many: true, rule: { css: '.card' }, patterns: { name: { rule: { css: 'h2' } } } } };
  const judge = judgeWith(patterns, list(OLD.map(card)));
  const [kept, moved] = [NEW.slice(0, 4).map(card), NEW.slice(4).map(tile)];
  expect(judge(list([...kept, ...moved]))).toBe('changed records-missed');
  expect(judge(list(kept, `<section>${moved.join('')}</section>`))).toBe('changed records-missed');
  expect(judge(list(kept))).toBe('ok');
  expect(judge(list(kept.map((item) => `<h3>New in</h3>${item}`)))).toBe('ok');
});

test('a page is judged against the snapshots of its own template', () => {
  const on = (page: string, ...value: string[]) => ({ examples: [{ page, value }] });
  const patterns = {
    heading: { examples: [...on('list', 'Boots').examples, ...on('item', 'Boots').examples] },
    boot: { many: true, patterns: { name: on('list', OLD[0], OLD[1]), cost: on('list', trade(0), trade(1)) } },
    sole: on('item', 'Rubber'),
  };
  const item = (sole: string) => frame(`<dl><dt>Weight<dd>900 g${sole}</dl>`);
  const snapshots = { list: table(stock(OLD)), item: item('<dt>Sole<dd>Rubber') };
  const judge = judgeWith(patterns, snapshots);
  const cards = NEW.map((name, i) => `<div><b>${name}</b> <i>${trade(i)}</i></div>`).join('');
  expect([table(stock(NEW)), item('<dt>Sole<dd>Leather')].map(judge)).toEqual(['ok', 'ok']);
  expect([frame(cards), item('')].map(judge)).toEqual(['changed missing', 'changed missing']);
  expect(judge(table([]))).toBe('empty empty-list');
  // A baseline of the first release has no templates.
  const older = (learned) => ({ ...learned, baseline: { ...learned.baseline, templates: undefined } });
  const { heading, ...apart } = patterns;
  expect([snapshots.item, frame(cards)].map(judgeWith(apart, snapshots, older))).toEqual(['ok', 'changed missing']);
});

test('a consent wall and a gate are blocked in any language, and a banner or a bare app is not', () => {
  const judge = judgeWith(ROWS, table(stock(OLD)));
  const banner = '<div><p>Käytämme evästeitä.</p><button>Hyväksy</button></div>';
  expect(judge(`<h1>Ennen kuin jatkat</h1>${banner.replace(/<\/?div>/g, '')}`)).toBe('blocked consent-wall');
  expect(judge('<form action="/consent"><h1>Πριν συνεχίσετε</h1><button>Ναι</button></form>')).toBe(
    'blocked consent-wall',
  );
  expect(judge('<meta name="robots" content="noindex"><h1>Hetki vain</h1><script src="/w.js"></script>')).toBe(
    'blocked challenge',
  );
  expect(judge('<p>Odota</p><script>solve({ difficulty: 5 })</script>')).toBe('blocked challenge');
  expect(judge(`<h1>Boots</h1>${NEW.map((name) => `<p>${name}</p>`).join('')}${banner}`)).toBe('changed missing');
  expect(judge('<div id="root"></div><script src="/app.js"></script>')).toBe('changed missing');
});

test('a sentence in place of the records is an empty list in any language, and one record in new markup is not', () => {
  const judge = judgeWith(ROWS, table(stock(OLD)));
  const sentence = 'Tällä hetkellä ei ole yhtään saapasta myynnissä.';
  expect(judge(table([`<tr><td colspan="3">${sentence}</td></tr>`]))).toBe('empty empty-list');
  expect(judge(frame(`<div class="empty-state">${sentence}</div>`))).toBe('empty empty-list');
  expect(judge(table(['<tr><td><div>Glen boot</div><div>£31.00</div><div>£62.50</div></td></tr>']))).toBe(
    'changed missing',
  );
});

test('a link that the page calls its next may be off on the last page, whatever the pattern is named', () => {
  const judge = judgeWith(
    { heading: { rule: { css: 'h1' } }, onward: { attribute: 'href', rule: { css: 'a.step' } } },
    frame('<a class="step" rel="next" href="?page=2">Seuraava</a>'),
  );
  expect(judge(frame('<span class="step disabled">Seuraava</span>'))).toBe('ok');
  expect(judge(frame('<a href="?page=3">Seuraava</a>'))).toBe('changed missing');
});

test('under a weak vote, a known item that is skipped in its own list is a change', () => {
  const list = (classOf) => frame(`<ul>${OLD.map((name, i) => `<li class="${classOf(i)}">${name}`).join('')}</ul>`);
  const voters = ['boot', 'card', 'item', 'tile'].map((name) => ({
    path: './/li',
    tree: { class: { [name]: true } },
    weight: 1,
  }));
  const judge = judgeWith(
    { boot: { many: true, examples: [{ value: OLD }] } },
    list(() => 'boot card item tile'),
    (learned) => ({ ...learned, patterns: { boot: { filters: [{ ...learned.patterns.boot.filters[0], voters }] } } }),
  );
  expect(judge(list(() => 'boot'))).toBe('ok');
  expect(judge(list((i) => (i ? 'boot' : 'new')))).toBe('changed known-value-missed');
});

test('breadcrumbs or teasers among the records are a change, and a list that has moved as a whole is not', () => {
  const links = (names) => names.map((name) => `<span class="item"><b>${name}</b></span>`).join('');
  const patterns = { boot: { many: true, rule: { css: '.item' }, patterns: { name: { rule: { css: 'b' } } } } };
  const judge = judgeWith(patterns, frame(`<div>${links(OLD)}</div>`));
  const list = `<section>${links(NEW)}</section>`;
  expect(judge(frame(list))).toBe('ok');
  expect(judge(frame(`<h2>${links(['Our shop', 'All boots'])}</h2>${list}`))).toBe('changed foreign-records');
  expect(judge(frame(`${list}<aside>${links(['Boot wax'])}</aside>`))).toBe('changed foreign-records');
});

test('a list in a closed tab is not empty while the tab holds items', () => {
  const tab = (items) =>
    frame(`<p>${'Made by hand. '.repeat(20)}</p><div hidden><ul class="parts">${items}</ul></div>`);
  const items = (names, kind) => names.map((name) => `<li class="${kind}">${name}</li>`).join('');
  const judge = judgeWith({ part: { many: true, rule: { css: 'li.part' } } }, tab(items(OLD, 'part')));
  expect(judge(tab(items(NEW, 'piece')))).toBe('changed missing');
  expect(judge(tab(''))).toBe('empty empty-list');
});

test('a list of values that has halved is a change if the rest still stands on the page', () => {
  const steps = (names, kind) => names.map((name) => `<li class="${kind}">${name}</li>`).join('');
  const judge = judgeWith({ step: { many: true, rule: { css: 'li.step' } } }, frame(`<ol>${steps(OLD, 'step')}</ol>`));
  const kept = steps(OLD.slice(0, 2), 'step');
  expect(judge(frame(`<ol>${kept}</ol>`))).toBe('ok');
  expect(judge(frame(`<ol>${kept}</ol><ol>${steps(OLD.slice(2), 'stage')}</ol>`))).toBe('changed known-value-missed');
});
