import { expect, test } from '@playwright/test';
import { each, extracted, jsonLd, many, one, records } from './support.js';

test('a grid without rows gives one column, without its header, at any width', () => {
  const grid = (width: number, ...names: string[]) => {
    const row = (name: string, length: string) =>
      `<div class="col-${width} col-md-${width} text-left">${name}</div>` +
      `<div class="col-${12 - width} col-md-${12 - width} text-right">${length}</div>`;
    const header = row('<span class=grid-label>Line</span>', '<span class=grid-label>Metres</span>');
    return `<h2>Ropes</h2><div class=row>${header}${each(names, (name, i) => row(name, `${i + 8}.50`))}</div>`;
  };
  const patterns = { rope: many('Main halyard', 'Painter') };
  const other = ['Kicker', 'Topping lift', 'Outhaul'];
  expect(extracted(grid(9, 'Main halyard', 'Jib sheet', 'Warp', 'Painter'), patterns, grid(7, ...other))).toEqual({
    rope: other,
  });
});

test("a note with a class of its own is no item where the page's data lists the items", () => {
  const page = (items: string[], note = '') =>
    jsonLd({ '@type': 'Recipe', recipeIngredient: items }) +
    `<h2>You need</h2><div class=needs>${each(items, (item) => `<div>${item}</div>`)}${note}</div>`;
  const items = ['3 red apples', 'some sugar', '1 cup of oats', 'cold butter'];
  const other = page(items, '<div class=hint>From our shop</div>');
  const patterns = { need: many('2 leeks', 'sea salt') };
  expect(extracted(page(['2 leeks', '1 large potato', 'sea salt']), patterns, other)).toEqual({ need: items });
});

test('a paragraph that ends in a colon is a paragraph', () => {
  const post = (lines: string[]) => `<h1>Log</h1><div class=entry>${each(lines, (line) => `<p>${line}</p>`)}</div>`;
  const lines = ['We left at dawn.', 'What went wrong was this:', 'The tide had turned.'];
  const taught = post([
    'At noon, off the point, the wind rose; we reefed.',
    'We took in a reef.',
    'By dusk we were in.',
  ]);
  const patterns = { line: many('At noon, off the point, the wind rose; we reefed.', 'By dusk we were in.') };
  expect(extracted(taught, patterns, post(lines))).toEqual({ line: lines });
});

test("a field that has lost its link is known by the example's class", () => {
  const names = ['Ash', 'Birch', 'Cedar', 'Elm', 'Hazel', 'Larch'];
  const thread = (guest: number) =>
    each(names, (name, i) => {
      const who = `<span class=author-name>${name}</span>`;
      const author = i === guest ? who : `<a class=author-link href="/members/${i}">${who}</a>`;
      return `<div class=post><div class=by>${author}</div><p>Reply number ${i}</p></div>`;
    });
  const patterns = { post: records({ author: one('Ash'), text: one('Reply number 0') }) };
  expect(extracted(thread(-1), patterns, thread(3)).post).toMatchObject(names.map((author) => ({ author })));
});

test('what was passed over under an earlier heading is no record, however long the list', () => {
  const entry = (name: string) => `<h4 class=name>${name}</h4><div class=about>About ${name}.</div>`;
  const page = (names: string) =>
    `<article><div class=overview><h2>Constructor</h2>${entry('new Boat')}</div>` +
    `<h3>Methods</h3>${each(names.split(' '), entry)}</article>`;
  const patterns = { method: records({ name: one('moor'), about: one('About moor.') }) };
  const taught = page('moor row bail sail steer drift haul furl hoist trim luff berth');
  expect(extracted(taught, patterns, page('tack gybe')).method).toMatchObject([{ name: 'tack' }, { name: 'gybe' }]);
});
