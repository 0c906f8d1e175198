// Finding a page's lists and their columns grows in proportion to the page, by records and by columns.
import { parsePage } from '../dist/page/parse/parse.js';
import { columnsOf } from '../dist/structure/columns.js';
import { listsOn } from '../dist/structure/lists.js';
import { inTurn, measureCall, printRatio } from './support/measure.mjs';

const times = (length, write) => Array.from({ length }, (_, index) => write(index)).join('');

/** A grid of boxes in which each row lacks another cell, so that no shortcut aligns them. */
function grid(records, columns) {
  const cell = (row, column) =>
    (row + column) % 7
      ? `<div class="f${String.fromCharCode(97 + (column % 26), 97 + column / 26)}">${row} of ${column}</div>`
      : '';
  return times(records, (row) => `<div class="row">${times(columns, (column) => cell(row, column))}</div>`);
}

const search = (html, rounds) => () =>
  measureCall(() => {
    for (let round = 0; round < rounds; round++) {
      const rows = listsOn(parsePage(html)).find(({ records }) => records[0].first.parent.tag === 'body');
      if (columnsOf(rows.records).length < 8) throw new Error('Columns are missing.');
    }
  });

for (const [label, large, small] of [
  ['10,000 records / ten times 1,000, CPU', grid(10_000, 8), grid(1000, 8)],
  ['80 columns / ten times 8, CPU', grid(200, 80), grid(200, 8)],
]) {
  const { ours, peer } = await inTurn({ ours: search(large, 1), peer: search(small, 10) }, { rounds: 3, warmUps: 1 });
  printRatio(label, ours.cpuMs, peer.cpuMs);
}
