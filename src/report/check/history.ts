import { at, sum } from '../../base/collections.js';
import { count } from '../../base/wording.js';
import { RUNS_REMEMBERED, type Run } from '../../monitor/history.js';
import { type State, worstOf } from '../../monitor/verdict.js';
import { badge, moment, table } from '../design.js';
import { type Content, type Html, html } from '../html.js';
import { TONES } from './checked-page.js';

const [STEP, BAR, HEIGHT, MARK] = [9, 7, 24, 7];

const recordsIn = ({ pages }: Run): number => sum(pages.flatMap(({ records = {} }) => Object.values(records)));
const stateOf = ({ pages }: Run): State => worstOf(pages.map(({ verdict }) => verdict));

/** For each run a bar as high as its records, over a mark for its verdict: a dot if it is `ok`, else a square. */
function chart(runs: readonly Run[]): Html {
  const most = Math.max(1, ...runs.map(recordsIn));
  const columns = runs.map((run, index) => {
    const [state, records] = [stateOf(run), recordsIn(run)];
    const [x, height] = [index * STEP, Math.ceil((records / most) * HEIGHT)];
    const title = `${moment(new Date(run.time))}: ${state}, ${count(records, 'record')}`;
    return html`<g fill="var(--${TONES[state]})"><title>${title}</title>
<rect x="${x}" y="${HEIGHT - height}" width="${BAR}" height="${height}" opacity=".4"/>
<rect x="${x}" y="${HEIGHT + 2}" width="${BAR}" height="${MARK}" rx="${state === 'ok' ? MARK : 0}"/></g>`;
  });
  const label = `Oldest first: ${runs.map((run) => `${stateOf(run)} ${recordsIn(run)}`).join(', ')}`;
  const [width, height] = [RUNS_REMEMBERED * STEP, HEIGHT + 2 + MARK];
  return html`<svg role="img" aria-label="${label}" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}">${columns}</svg>`;
}

/** Each wrapper's latest runs, of which the last is this one. */
export function historySection(histories: ReadonlyMap<string, readonly Run[]>): Content {
  const rows = [...histories].flatMap(([wrapper, runs]) => {
    if (!runs.length) return [];
    const latest = at(runs, runs.length - 1);
    const state = stateOf(latest);
    const [since] = latest.pages.flatMap((page) => (page.verdict === state && page.since) || []).sort();
    return [[wrapper, badge(state, TONES[state]), since && moment(new Date(since)), chart(runs), recordsIn(latest)]];
  });
  return rows.length > 0 && html`<h2>History</h2>${table(['Wrapper', 'Now', 'Since', 'Recent runs', 'Records'], rows)}`;
}
