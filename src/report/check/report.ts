import { at, countBy, distinct, groupBy } from '../../base/collections.js';
import { count, oneLine } from '../../base/wording.js';
import type { Run } from '../../monitor/history.js';
import { STATES } from '../../monitor/verdict.js';
import type { Warning } from '../../wrapper/data.js';
import { address, badge, collapsible, moment, reportPage, table, tiles } from '../design.js';
import { type Content, type Html, html } from '../html.js';
import { type CheckedPage, describeSnooze, type Remedy, remedyFor, TONES } from './checked-page.js';
import { bothPages, type Comparison, structureOf } from './comparison.js';
import { historySection } from './history.js';

export interface CheckRow extends CheckedPage {
  comparison?: Comparison | undefined;
}

function line({ pattern, path = pattern, message }: Warning): Html {
  return html`${path && html`<b>${path}</b>: `}${oneLine(message)}`;
}

const verdictOf = ({ verdict, snoozed }: CheckRow): Html => badge(verdict, snoozed ? 'neutral' : TONES[verdict]);

/** A report is often read on another machine, which lacks the saved page, so the address comes first. */
function commandsFor(row: CheckRow): Content {
  const [live, saved] = [remedyFor({ ...row, saved: undefined }), remedyFor(row)];
  const shown = ({ purpose, command }: Remedy): Html =>
    html`<span class="muted"># ${purpose}</span>\n<code>${command}</code>`;
  if (!live || !saved) return undefined;
  const second = saved.command !== live.command && [
    '\n',
    shown({ ...saved, purpose: 'Or from the page as it was saved' }),
  ];
  return html`<pre>${shown(live)}${second}</pre>`;
}

/** One step for each wrapper and verdict, as mending one page mends those like it. */
function whatToDo(rows: readonly CheckRow[]): Content {
  const failing = rows.filter(({ fails }) => fails);
  const steps = [...groupBy(failing, ({ wrapper, verdict }) => `${verdict} ${wrapper}`).values()].map((alike) => {
    const row = at(alike, 0);
    const problem = row.problems.at(row.verdict === 'changed' ? 0 : -1);
    const others = alike.length > 1 && ` and ${count(alike.length - 1, 'other page')}`;
    return html`<p>${verdictOf(row)} <b>${row.wrapper}</b> on ${address(row.source)}${others}<br>${problem && line(problem)}</p>
${commandsFor(row)}`;
  });
  return steps.length > 0 && html`<h2>What to do</h2>${steps}`;
}

function evidence({ verdict, problems, warnings, snoozed, since }: CheckRow): Content {
  const notes = [
    verdict === 'empty' && 'No record could be checked.',
    since && `Since ${moment(new Date(since))}`,
    snoozed && describeSnooze(snoozed),
  ];
  return [
    problems.map((problem) => html`<div>${line(problem)}</div>`),
    warnings.map((warning) => html`<div>${badge('warning', 'warn')} ${line(warning)}</div>`),
    notes.map((note) => note && html`<div class="muted">${note}</div>`),
  ];
}

function details(row: CheckRow, index: number): Content {
  const { wrapper, source, verdict, comparison, fails } = row;
  if (!comparison) return undefined;
  const isChanged = verdict === 'changed';
  const heading = html`${verdictOf(row)} ${wrapper} <span class="muted">${source}</span>`;
  return collapsible(heading, [isChanged && structureOf(comparison), bothPages(comparison)], {
    open: isChanged && fails,
    id: `page-${index}`,
  });
}

/** What to do, every page of a run with the worst first, and each failing one beside its snapshot. */
export function checkReport(given: readonly CheckRow[], runsOf: (wrapper: string) => readonly Run[]): string {
  const rank = ({ verdict, warnings }: CheckRow): number => STATES.indexOf(verdict) * 2 + Number(!warnings.length);
  const rows = given.toSorted((a, b) => rank(a) - rank(b));
  const wrappers = distinct(rows.map(({ wrapper }) => wrapper));
  const counts = [...countBy(rows, ({ verdict }) => verdict)].map(([verdict, value]) => {
    const snoozed = rows.filter((row) => row.verdict === verdict && row.snoozed).length;
    return { label: verdict, value, tone: TONES[verdict], note: snoozed ? `${snoozed} snoozed` : undefined };
  });
  const overview = rows.map((row, index) => [
    row.comparison ? html`<a href="#page-${index}">${verdictOf(row)}</a>` : verdictOf(row),
    row.wrapper,
    address(row.source),
    evidence(row),
  ]);
  return reportPage({
    title: 'Do the wrappers still fit?',
    summary: `${count(rows.length, 'page')}, ${count(wrappers.length, 'wrapper')} · ${moment(new Date())}`,
    body: [
      tiles(counts),
      whatToDo(rows),
      historySection(new Map(wrappers.map((wrapper) => [wrapper, runsOf(wrapper)]))),
      html`<h2>Pages</h2>`,
      table(['Verdict', 'Wrapper', 'Page', 'Evidence'], overview),
      rows.map(details),
    ],
  });
}
