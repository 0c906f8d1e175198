import assert from 'node:assert/strict';
import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { seededRandom, shuffled } from '../../src/base/random.js';
import { RunTable } from '../../src/table/table.js';
import { TextIndex } from '../../src/table/text-index.js';
import { titleOf } from '../../src/table/wording.js';
import { at, compare, detailPage, listPage, tableOf } from './support.js';

const tool = (name: string, link = `/${name}`) => ({ name, link: at(link) });

test('rows follow the paging, not the addresses or the order of fetching', () => {
  const lines = [
    listPage('/?after=b', [tool('rasp')], undefined, at('/?after=z')),
    listPage('/', [tool('saw'), tool('awl')], '/?after=z'),
    listPage('/?after=z', [tool('file')], '/?after=b', at('/')),
  ];
  const { table, column } = tableOf(lines);
  expect(column('tool.name')).toEqual(['saw', 'awl', 'file', 'rasp']);
  expect(table.columns.map(({ name }) => name)).toEqual(['source', 'url', 'heading', 'tool.name', 'tool.link', 'next']);
});

test('paging that leads back to the first page doubles no row', () => {
  const lines = [listPage('/', [tool('saw')], '/?page=2'), listPage('/?page=2', [tool('file')], '/', at('/'))];
  expect(tableOf(lines).column('tool.name')).toEqual(['saw', 'file']);
});

test('detail pages stand in the order of the list, whatever they link to', () => {
  const lines = [
    detailPage('/awl', { code: 'A', related: [] }),
    detailPage('/hidden', { code: 'H', related: [] }),
    detailPage('/file', { code: 'F', related: [at('/saw')] }),
    detailPage('/saw', { code: 'S', related: [at('/awl'), at('/hidden')] }),
    listPage('/', [tool('saw'), tool('file'), tool('awl')]),
  ];
  expect(tableOf(lines, { rows: 'detail' }).column('code')).toEqual(['S', 'H', 'F', 'A']);
});

test('starting pages keep the order that the crawl recorded', () => {
  const lines = ['/a', '/b', '/c'].map((path) => detailPage(path, { code: path }, { referrer: null }));
  const addresses = ['/c', '/a', '/b'].map((path) => ({ start: at(path), wrapper: 'detail' }));
  expect(tableOf({ lines, addresses }).column('code')).toEqual(['/c', '/a', '/b']);
});

test('a join goes through redirects, fragments and duplicates, and keeps a row without a page', () => {
  const links = ['/old', '/saw#reviews', '/saw?session=1', '/gone', '/#top'];
  const lines = [
    listPage('/', [...links.map((link) => tool(link, link)), { name: 'none', link: null }]),
    detailPage('/old', { code: 'N' }, { url: at('/new') }),
    detailPage('/saw', { code: 'S' }),
    detailPage('/saw', { code: 'S' }),
  ];
  const addresses = [{ alias: at('/saw?session=1'), source: at('/saw'), wrapper: 'detail' }];
  const { table, column, rows } = tableOf({ lines, addresses }, { join: 'tool.link' });
  expect(column('tool.link.code')).toEqual(['N', 'S', 'S', null, null, null]);
  expect(column('tool.link')).toEqual([...links.map(at), null]);
  expect(rows[0]).not.toHaveProperty(['tool.link.heading']);
  expect(table.joins).toEqual([{ pattern: 'tool.link', links: 6, unmatched: 3, example: at('/gone') }]);
});

test('joins go over several levels, and rows can stand in a joined page', () => {
  const lines = [
    listPage('/', [tool('saw'), tool('awl')]),
    detailPage('/saw', { maker: '/makers/1', tool: { size: 3 }, review: [{ stars: 4 }, { stars: 2 }] }),
    detailPage('/awl', { maker: null, tool: { size: 1 }, review: [] }),
    detailPage('/makers/1', { town: 'Derby' }, { wrapper: 'maker' }),
  ];
  const joined = tableOf(lines, { rows: 'tool', join: 'tool.link.maker' });
  expect(joined.column('tool.link.maker.town')).toEqual(['Derby', null]);
  expect(joined.column('tool.link.review.stars')).toEqual([[4, 2], []]);
  const reviews = tableOf(lines, { rows: 'tool.link.review', join: 'tool.link' });
  expect(reviews.rows).toMatchObject([4, 2].map((stars) => ({ 'tool.name': 'saw', 'tool.link.review.stars': stars })));
});

test('the files of extract are joined by their addresses, and keep their order', () => {
  const page = (source, data) => ({ source, url: at(`/${source}`), data });
  const lists = { lines: [page('z', { tool: [tool('saw')] }), page('a', { tool: [tool('awl')] })] };
  const details = { lines: [page('awl', { code: 'A' }), page('saw', { code: 'S' })] };
  const table = new RunTable([lists, details], { rows: 'tool', join: 'tool.link' });
  expect([...table.rows()].map((cells) => cells.at(-1))).toEqual(['S', 'A']);
});

test('a column has the type that the wrapper gave it, and text that looks like a date stays text', () => {
  const patterns = { day: { type: 'date' }, code: {}, cost: { type: 'money' }, tag: { many: true } };
  const lines = [detailPage('/a', { day: '2026-01-02', code: '2026-01-02', cost: null, tag: [] })];
  const { table } = tableOf({ lines, wrappers: { detail: { patterns, follow: {} } } });
  expect(table.columns.slice(2).map(({ name, type, lists }) => `${name} ${type} ${lists}`)).toEqual([
    'day date 0',
    'code text 0',
    'cost.amount number 0',
    'cost.currency text 0',
    'tag text 1',
  ]);
});

test('an unknown pattern is named, with the likely one', () => {
  const lines = [listPage('/', [tool('saw')])];
  expect(() => tableOf(lines, { rows: 'tools' })).toThrow('Did you mean "tool"?');
  expect(() => tableOf(lines, { rows: 'tool.nme' })).toThrow('Did you mean "tool.name"?');
  expect(() => tableOf(lines, { join: 'link' })).toThrow('Did you mean "tool.link"?');
  expect(() => tableOf(lines, { join: 'tool' })).toThrow('--join names "tool"');
  expect(() => compare(lines, lines, { key: 'name' })).toThrow('Did you mean "tool.name"?');
});

test('the default rows are the main list, or the page if that is about one thing', () => {
  const records = [{ text: 'Good', stars: 4, author: 'A', link: at('/a') }];
  for (const [data, pattern, join] of [
    [{ item: [{ name: 'saw' }], heading: 'Tools', total: 1, shop: 'A' }, 'item'],
    [{ heading: 'Tools', tag: ['new'], item: records }, 'item'],
    [{ heading: 'Tools', total: 1, item: records, next: null }, 'item'],
    [{ heading: 'Tools', item: [] }, 'item'],
    [{ headline: ['a', 'b'], next: null }, 'headline'],
    [{ name: 'Saw', price: 3, review: records }, '.'],
    [{ name: 'Saw', price: 3, review: [] }, '.'],
    [{ image: ['a.png'], name: 'Saw' }, '.'],
    [{ name: 'Saw', price: 3, review: records }, 'review', 'review.link'],
  ] as const) {
    expect(tableOf([{ source: at('/'), data }], { join }).table.pattern, JSON.stringify(data)).toBe(pattern);
  }
});

test.describe('differences', () => {
  const priced = (name: string, cost: unknown) => ({ ...tool(name), cost });

  test('a record that moves to another page has not changed', () => {
    const old = [listPage('/', [priced('saw', 1)], '/2'), listPage('/2', [priced('awl', 2)], undefined, at('/'))];
    const { changes, tally } = compare(old, [listPage('/', [priced('awl', 2), priced('saw', 1)])]);
    expect([changes, tally.unchanged]).toEqual([[], 2]);
  });

  test('fields and ignore choose what counts, also for money that one run never had', () => {
    const old = [listPage('/', [priced('saw', null)])];
    const now = [listPage('/', [{ ...priced('saw', { amount: 3, currency: 'EUR' }), name: 'Saw' }])];
    const fieldsWith = (options) => compare(old, now, options).changes.map((change) => change.fields);
    expect(fieldsWith({ fields: 'tool.cost.amount' })).toEqual([{ 'tool.cost.amount': { old: null, new: 3 } }]);
    expect(fieldsWith({ ignore: 'tool.cost' })).toEqual([{ 'tool.name': { old: 'saw', new: 'Saw' } }]);
  });

  test('a run that is incomplete in any way removes nothing', () => {
    const old = [listPage('/', [tool('saw')], '/2'), listPage('/2', [tool('awl')], undefined, at('/'))];
    const first = listPage('/', [tool('saw')]);
    const broken = { ...listPage('/2', []), warnings: [{ code: 'missing', pattern: 'tool', message: '' }] };
    const failed = { source: at('/2'), error: { code: 'http-status', message: '500' } };
    for (const now of [[first, failed], [first, broken], [old[0]], { lines: [first], gaps: ['It was stopped.'] }]) {
      expect(compare(old, now)).toMatchObject({ changes: [], tally: { removed: 0, unseen: 1 } });
    }
    expect(compare(old, [failed], { rows: 'tool' }).tally).toMatchObject({ removed: 0, unseen: 2 });
    expect(compare(old, [first]).changes).toMatchObject([{ change: 'removed', key: at('/awl') }]);
    expect(compare(old, [listPage('/', [])], { rows: 'tool', join: 'tool.link' }).tally.removed).toBe(2);
  });

  const warned = (line, code: string, pattern: string, path?: string) => ({
    ...line,
    warnings: [{ code, pattern, path, message: '' }],
  });

  test('only a warning that records may be lost keeps them from being removed', () => {
    const [old, now] = [listPage('/', [tool('saw'), tool('awl')]), listPage('/', [tool('saw')])];
    const removedWith = ([code, pattern]: string[]) => compare([old], [warned(now, code, pattern)]).tally.removed;
    const losses = ['left-out tool', 'too-few tool', 'missing tool.link', 'stopped-early ', 'challenge '];
    const others = ['weak-vote tool', 'doubtful tool', 'missing tool.name', 'style-sheet-missing ', 'empty-list '];
    expect([...losses, ...others].map((one) => removedWith(one.split(' ')))).toEqual([0, 0, 0, 0, 0, 1, 1, 1, 1, 1]);
  });

  test('a withheld value is not known, and a withheld key neither adds nor removes', () => {
    const old = [listPage('/', [priced('saw', 1), priced('awl', 2)])];
    const empty = listPage('/', [priced('saw', null), priced('awl', null)]);
    expect(compare(old, [warned(empty, 'withheld', 'tool.cost', 'tool[0].cost')])).toMatchObject({
      changes: [{ key: at('/awl'), fields: { 'tool.cost': { old: 2, new: null } } }],
      tally: { partlyKnown: 1 },
    });
    expect(compare([warned(empty, 'withheld', 'tool.cost')], old).changes).toEqual([]);
    const keyless = listPage('/', [priced('saw', 1), { ...priced('awl', 2), link: null }]);
    expect(compare(old, [warned(keyless, 'withheld', 'tool.link', 'tool[1].link')])).toMatchObject({
      changes: [],
      tally: { unchanged: 1, unseen: 1 },
    });
  });

  test('what a joined page held back has not changed or gone', () => {
    const list = listPage('/', [tool('saw')]);
    const old = [list, detailPage('/saw', { review: [{ id: 1 }, { id: 2 }] })];
    const now = [list, warned(detailPage('/saw', { review: [{ id: 1 }] }), 'left-out', 'review', 'review')];
    expect(compare(old, now, { join: 'tool.link' }).changes).toEqual([]);
    const { tally } = compare(old, now, { join: 'tool.link', rows: 'tool.link.review' });
    expect(tally).toMatchObject({ unchanged: 1, unseen: 1, removed: 0 });
  });

  test('a missing page behind one of several links has not changed', () => {
    const list = listPage('/', [{ id: 1, part: [at('/a'), at('/b')] }]);
    const [a, b] = ['/a', '/b'].map((path) => detailPage(path, { code: path }));
    expect(compare([list, a, b], [list, a], { join: 'tool.part', key: 'tool.id' }).changes).toEqual([]);
  });

  test('the fields of a joined page that failed have not changed', () => {
    const list = listPage('/', [tool('saw'), tool('awl')]);
    const old = [list, detailPage('/saw', { code: 'S' }), detailPage('/awl', { code: 'A' })];
    const { changes } = compare(old, [list, detailPage('/awl', { code: null })], { join: 'tool.link' });
    expect(changes).toMatchObject([{ key: at('/awl'), fields: { 'tool.link.code': { old: 'A', new: null } } }]);
  });

  test('keys that repeat or are missing are named, and equal rows pair off first', () => {
    const keyless = (cost) => ({ name: 'odd', link: null, cost });
    const old = [listPage('/', [priced('saw', 1), priced('saw', 2), keyless(5), keyless(6)])];
    const { changes, tally } = compare(old, [listPage('/', [priced('saw', 3), priced('saw', 1), keyless(6)])]);
    expect(changes).toMatchObject([
      { change: 'changed', fields: { 'tool.cost': { old: 2, new: 3 } } },
      { change: 'removed', key: null, row: { 'tool.cost': 5 } },
    ]);
    expect(tally).toMatchObject({ unchanged: 2, keyless: 3, repeated: { count: 1, keys: [at('/saw')] } });
  });

  test('one link in two searches is two records', () => {
    const search = (q, cost) => ({ ...listPage('/', [priced('saw', cost)]), params: { q } });
    const { changes } = compare([search('a', 1), search('b', 1)], [search('b', 2), search('a', 1)]);
    expect(changes).toMatchObject([{ key: ['b', at('/saw')], row: { 'params.q': 'b' } }]);
  });
});

test('a changed record goes by its name, not by its picture or badge', () => {
  const row = { image: at('/saw.png'), badge: 'New', name: 'Saw' };
  const titleBy = (...names: string[]) => titleOf({ change: 'added', key: 1, row }, names);
  expect([titleBy('image', 'badge', 'name'), titleBy('image', 'badge')]).toEqual(['Saw', 'New']);
});

const anyTool = fc.record({
  link: fc.option(fc.nat(12).map((id) => at(`/t${id}`))),
  cost: fc.option(fc.nat(2)),
  tag: fc.array(fc.constantFrom('a', 'b'), { maxLength: 2 }),
});
/** Pages of a list, whose addresses say nothing of their order, and the pages behind some of its links. */
const anySite = fc
  .tuple(fc.array(fc.array(anyTool, { minLength: 1, maxLength: 5 }), { minLength: 1, maxLength: 4 }), fc.nat(2))
  .map(([pages, edition]) => {
    const pathOf = (index: number) => `/?cursor=${(index * 7 + 5) % 11}`;
    const lists = pages.map((tools, index) =>
      listPage(pathOf(index), tools, pages[index + 1] && pathOf(index + 1), index ? at('/') : null),
    );
    const details = Array.from({ length: 9 }, (_, id) => detailPage(`/t${id}`, { code: (id * edition) % 3 }));
    return { tools: pages.flat(), lines: [...lists, ...details] };
  });
const JOINED = { rows: 'tool', join: 'tool.link' };

test('shuffling the lines changes no result, and a join loses and doubles no row', () => {
  const property = fc.property(anySite, anySite, fc.nat(), (old, now, seed) => {
    const mixed = (site) => shuffled(site.lines, seededRandom(seed));
    const { rows, column } = tableOf(mixed(now), JOINED);
    assert.deepEqual(rows, tableOf(now.lines, JOINED).rows);
    assert.deepEqual(
      column('tool.link'),
      now.tools.map(({ link }) => link),
    );
    assert.deepEqual(compare(mixed(old), mixed(now), JOINED).changes, compare(old.lines, now.lines, JOINED).changes);
  });
  fc.assert(property, { seed: 20, numRuns: 100 });
});

test('applying the changes to the old rows gives the new', () => {
  const own = (row) => JSON.stringify(['link', 'cost', 'tag', 'link.code'].map((name) => row[`tool.${name}`] ?? null));
  const property = fc.property(anySite, anySite, (old, now) => {
    const rows = tableOf(old.lines, JOINED).rows.map(own);
    for (const { change, row, fields = {} } of compare(old.lines, now.lines, JOINED).changes) {
      const before = { ...row, ...Object.fromEntries(Object.entries(fields).map(([name, { old }]) => [name, old])) };
      if (change !== 'added') {
        assert(rows.includes(own(before)));
        rows.splice(rows.indexOf(own(before)), 1);
      }
      if (change !== 'removed') rows.push(own(row));
    }
    assert.deepEqual(rows.sort(), tableOf(now.lines, JOINED).rows.map(own).sort());
  });
  fc.assert(property, { seed: 20, numRuns: 200 });
});

test('the index of texts agrees with a map as it grows', () => {
  const [index, random] = [new TextIndex(), seededRandom(1)];
  const map = new Map<string, number[]>();
  for (let number = 0; number < 3000; number++) {
    const text = `é${Math.floor(random() * 1500)}`;
    index.add(text, number);
    map.set(text, [...(map.get(text) ?? []), number]);
  }
  expect([...map.keys(), 'absent'].map((text) => index.get(text))).toEqual([...map.values(), []]);
  expect([...index.groups()]).toEqual([...map.values()]);
});
