import { PageReader } from '../../src/inputs/page-reader.js';
import { compileCheck } from '../../src/jobs/check/task.js';
import { compileExtractor } from '../../src/jobs/extract.js';
import { loadWrapper } from '../../src/jobs/load-wrapper.js';
import { CATALOGUE, liveWrapper, STOCK } from '../monitor/support.js';
import { expect, test } from '../support/demo.js';

const CASES = [
  ['catalogue', { mode: 'normal', edition: 1 }, 'ok', []],
  ['catalogue', { mode: 'redesign', edition: 0 }, 'changed', ['product']],
  ['catalogue', { mode: 'empty' }, 'empty', ['product']],
  ['catalogue', { mode: 'challenge' }, 'blocked', ['']],
  ['catalogue', { mode: 'login-wall' }, 'logged-out', ['']],
  ['catalogue', { mode: 'unavailable' }, 'unreachable', ['']],
  ['stock', { mode: 'empty' }, 'empty', ['row']],
  ['stock', { mode: 'swapped-cells', edition: 1 }, 'changed', ['row.pairs']],
  ['stock', { mode: 'swapped-columns', edition: 0 }, 'ok', []],
] as const;

for (const render of [false, true]) {
  test(`each state of the shop gets its verdict, ${render ? 'rendered' : 'plain'}`, async ({ demo }) => {
    test.slow(render);
    const base = `${demo.url}${render ? '/live' : ''}`;
    const wrappers = {
      catalogue: await loadWrapper(await liveWrapper('shop', `${base}/catalogue`, CATALOGUE, { render })),
      stock: await loadWrapper(await liveWrapper('stock', `${base}/stock`, STOCK, { render })),
    };
    const reader = new PageReader({ render }, { retries: 0 });
    try {
      for (const [name, switches, verdict, patterns] of CASES) {
        demo.set(switches);
        const visit = await reader.visit(`${base}/${name}`);
        const judged = compileCheck({ ...wrappers[name], keepsPages: false })(visit.page, name, visit);
        expect.soft(judged.verdict, `${name}, ${switches.mode}`).toBe(verdict);
        expect.soft(judged.problems.map(({ pattern }) => pattern)).toEqual(expect.arrayContaining([...patterns]));
      }
      // Columns that move with their headers are `ok` only because the data follows them.
      const { data } = compileExtractor(wrappers.stock)(await reader.read(`${base}/stock`));
      expect(data.row).toContainEqual({ model: 'Fell boot', pairs: '38', price: '£116.00' });
    } finally {
      await reader.close();
    }
  });
}
