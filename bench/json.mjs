// What JSON costs: nothing for a wrapper that does not read it, and for one that does, in proportion to its size.
import { learnWrapper } from '../dist/learner/learn.js';
import { parsePage } from '../dist/page/parse/parse.js';
import { compileWrapper } from '../dist/wrapper/match.js';
import { inTurn, measureCall, printRatio } from './support/measure.mjs';

const bootsOf = (length) =>
  Array.from({ length }, (_, id) => ({ id, name: `Boot ${id}`, code: `TT-${id}`, sizes: [41, 42] }));
const stateOf = (length) => JSON.stringify({ boots: bootsOf(length) });
const shelf = bootsOf(200).map(({ name }) => `<li><h3>${name}</h3></li>`);
/** The script is one of data, or a comment of the same length. */
const pageWith = (code) => `<h1>Boots</h1><ul>${shelf.join('')}</ul><script>${code}</script>`;

function extractor(source, value) {
  const definition = { version: 1, patterns: { boot: { many: true, patterns: { field: { examples: [{ value }] } } } } };
  const { learned, faults } = learnWrapper(definition, { pages: new Map([['snapshots/a.html', parsePage(source)]]) });
  if (faults.length) throw new Error(faults[0].message);
  const match = compileWrapper({ definition, learned });
  return (page, times = 1) =>
    () =>
      measureCall(() => {
        for (let round = 0; round < times; round++)
          if (!match(parsePage(page))[0].found.length) throw new Error('No records.');
      });
}

async function compare(label, ours, peer, target) {
  const measured = await inTurn({ ours, peer }, { rounds: 7, warmUps: 2 });
  printRatio(label, measured.ours.cpuMs, measured.peer.cpuMs, target);
}

const code = `window.__STATE__ = ${stateOf(2000)}`;
const visible = extractor(pageWith(code), ['Boot 0', 'Boot 1']);
await compare(
  'a wrapper without JSON: script of data / comment, CPU',
  visible(pageWith(code), 50),
  visible(pageWith(`//${code.slice(2)}`), 50),
  { atMost: 1.15 },
);
const api = extractor(stateOf(20), ['TT-0', 'TT-1']);
await compare('JSON, 20,000 records / ten times 2,000, CPU', api(stateOf(20_000)), api(stateOf(2000), 10));
