import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import type { Copy } from '../../src/browser/in-page/copy.js';
import type { Move } from '../../src/browser/rows/align.js';
import { KeptList } from '../../src/browser/rows/kept-list.js';

const SEEDED = { seed: 19, numRuns: 300 };
const HEIGHT = 30;

const copy = (id: number, tag: string, children: Copy['children'], boxes: number[] = []): Copy => ({
  id,
  tag,
  attributes: '',
  record: '',
  isShown: true,
  children,
  boxes,
});

/** What a list gives that shows these windows on its rows, each time in new elements. */
function kept(texts: string[], windows: number[][], move: Move) {
  let id = 0;
  const [first, ...later] = windows.map(([from, to]) => {
    const rows = texts.slice(from, to).map((text) => copy(++id, 'li', [text]));
    const boxes = rows.flatMap((_, n) => [(n + (move === 'scroll' ? from : 0)) * HEIGHT, 0, HEIGHT]);
    return copy(0, 'ul', rows, boxes);
  });
  const list = new KeptList(first, move);
  for (const look of later) list.add(look, move);
  return list.rows.map(({ key }) => key.trim());
}

/** Windows of one size that advance by these steps, in turn, until the last row has been shown. */
function windowsOn(rows: number, size: number, steps: number[]) {
  const windows = [[0, size]];
  for (let from = 0; from + size < rows; ) {
    from += steps[windows.length % steps.length];
    windows.push([from, from + size]);
  }
  return windows;
}

const distinctRows = fc.integer({ min: 2, max: 60 }).map((length) => Array.from({ length }, (_, n) => `Row ${n}`));

test('scrolling gives each row once and in order, however many are equal', () => {
  const texts = fc.array(fc.constantFrom('Nail', 'Nut', 'Bolt', 'Peg'), { minLength: 2, maxLength: 60, size: 'max' });
  const steps = fc.array(fc.integer({ min: 1, max: 8 }), { minLength: 1 });
  fc.assert(
    fc.property(fc.oneof(texts, distinctRows), steps, (rows, steps) => {
      expect(kept(rows, windowsOn(rows.length, 10, steps), 'scroll')).toEqual(rows);
    }),
    SEEDED,
  );
});

test('clicking gives each row once and in order, whether pages replace, overlap or add to each other', () => {
  fc.assert(
    fc.property(distinctRows, fc.integer({ min: 5, max: 12 }), fc.constantFrom(0, 3, 4), (rows, size, overlap) => {
      const windows = windowsOn(rows.length, size, [size - overlap]);
      expect(kept(rows, windows, 'click')).toEqual(rows);
      expect(
        kept(
          rows,
          windows.map(([, to]) => [0, to]),
          'click',
        ),
      ).toEqual(rows);
    }),
    SEEDED,
  );
});
