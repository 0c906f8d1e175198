import { count, shorten } from '../../base/wording.js';
import { badge, collapsible, legend, moment, reportPage, sideBySide, type Tone, table, tiles } from '../design.js';
import { type Content, type Html, html } from '../html.js';
import type { Change } from './results.js';
import {
  emptySpecs,
  headlineOf,
  type NextStep,
  nextSteps,
  OTHER_TESTS,
  type Picture,
  type SpecOutcome,
  type SpecRun,
  type Status,
  troubledSpecs,
  type WrapperOutcome,
  warningsOf,
} from './run.js';

// Past these, the page would be too heavy to open. specs.json and Playwright's own report hold the rest.
const MOST_PICTURES = 40;
const MOST_CHANGES = 100;
const MOST_OPEN = 3;
const MOST_STEPS = 10;

const TONES: Record<Status, Tone> = { failed: 'bad', flaky: 'warn', passed: 'good', skipped: 'neutral' };
const OWN_COLUMNS = ['wrapper.yaml', 'filters', 'examples'];

const STYLE = html`<style>
.cells { display: flex; flex-wrap: wrap; gap: .3rem; }
.cells > * { min-width: 0; }
.cells .badge { max-width: 100%; white-space: normal; }
.cells a .badge { text-decoration: underline; }
.unseen { position: absolute; clip-path: inset(50%); width: 1px; overflow: hidden; white-space: nowrap; }
.table { position: relative; }
.shot { max-height: 34rem; overflow: auto; border: 1px solid var(--line); border-radius: 8px; }
.shot img { display: block; }
.next { padding: .2rem 1rem; border: 1px solid var(--line); border-left: 4px solid var(--bad); border-radius: 10px; background: var(--card); }
.next h2, .next p { margin: .7rem 0 .3rem; }
.next pre { margin: .3rem 0 .8rem; background: var(--tint); user-select: all; }
.warning { white-space: pre-line; }
del, ins { display: block; min-width: 7rem; color: var(--tone); text-decoration: none; overflow-wrap: anywhere; }
</style>`;

type Anchors = ReadonlyMap<SpecOutcome, string>;

function toneOf({ status, empty }: SpecOutcome): Tone {
  return status === 'passed' && empty ? 'warn' : TONES[status];
}

function cells(specs: readonly SpecOutcome[], anchors: Anchors): Content {
  const cell = (spec: SpecOutcome): Html => {
    const label = `${shorten(spec.guards ?? spec.title)}${spec.empty ? ': empty page' : ''}`;
    const mark = html`${badge(label, toneOf(spec))}<span class="unseen"> ${spec.status}</span>`;
    return anchors.has(spec) ? html`<a href="#${anchors.get(spec)}">${mark}</a>` : html`<span>${mark}</span>`;
  };
  return specs.length > 0 && html`<div class="cells">${specs.map(cell)}</div>`;
}

function gridRow({ wrapper, specs }: WrapperOutcome, anchors: Anchors): Content[] {
  const isOwn = ({ guards }: SpecOutcome): boolean => OWN_COLUMNS.includes(guards ?? '');
  const written = specs.filter(({ guards }) => !guards);
  const passed = written.filter((spec) => toneOf(spec) === 'good');
  return [
    html`<strong>${wrapper ?? OTHER_TESTS}</strong>`,
    cells(specs.filter(isOwn), anchors),
    cells(
      specs.filter((spec) => spec.guards && !isOwn(spec)),
      anchors,
    ),
    [
      cells(
        written.filter((spec) => !passed.includes(spec)),
        anchors,
      ),
      passed.length > 0 && badge(`${passed.length} passed`, 'good'),
    ],
  ];
}

function grid(wrappers: readonly WrapperOutcome[], anchors: Anchors): Html {
  const hasWritten = wrappers.some(({ specs }) => specs.some(({ guards }) => !guards));
  const headers = ['Wrapper', 'Learning', 'Snapshots and live pages', ...(hasWritten ? ['Written specs'] : [])];
  return table(
    headers,
    wrappers.map((wrapper) => gridRow(wrapper, anchors).slice(0, headers.length)),
  );
}

function changesTable(changes: readonly Change[]): Content {
  const hasValues = changes.some(({ expected, received }) => (expected ?? received) !== undefined);
  const row = ({ where, note, expected, received }: Change): Content[] =>
    hasValues
      ? [
          html`<code>${where}</code>${note && html`<div class="muted">${note}</div>`}`,
          html`<ins class="good">${expected}</ins>`,
          html`<del class="bad">${received}</del>`,
        ]
      : [html`<code>${where}</code>`, note];
  return [
    table(
      hasValues ? ['Where', 'Expected', 'Received'] : ['Where', 'Problem'],
      changes.slice(0, MOST_CHANGES).map(row),
    ),
    changes.length > MOST_CHANGES &&
      html`<p class="muted">And ${changes.length - MOST_CHANGES} more, in specs.json.</p>`,
  ];
}

function outlinedPage({ outlined, read }: Picture): Content {
  const png = read()?.toString('base64');
  if (!png) return undefined;
  const image = html`<img alt="The page, with ${outlined.join(', ') || 'nothing'} outlined" src="data:image/png;base64,${png}">`;
  return html`<div class="shot" tabindex="0" role="group" aria-label="Screenshot">${image}</div>${legend(outlined)}`;
}

function failureBody({ changes, errors }: SpecOutcome, pictures: readonly Picture[]): Content {
  const messages = errors.map((error) => html`<pre>${error}</pre>`);
  if (!changes.length) return messages;
  const values = [changesTable(changes), collapsible('Message', messages)];
  if (!pictures.length) return values;
  return sideBySide(
    { caption: count(changes.length, 'change'), body: values },
    { caption: 'The page', body: pictures.map(outlinedPage) },
  );
}

function whatToDo(steps: readonly NextStep[]): Content {
  const step = ({ wrapper, advice, command }: NextStep): Html =>
    html`<p><strong>${wrapper}</strong> · ${advice}${command && ':'}</p>${command && html`<pre><code>${command}</code></pre>`}`;
  const [first, rest] = [steps.slice(0, MOST_STEPS).map(step), steps.slice(MOST_STEPS).map(step)];
  const more = rest.length > 0 && collapsible(`${rest.length} more`, rest);
  return steps.length > 0 && html`<section class="next"><h2>What to do</h2>${first}${more}</section>`;
}

/** The report of a run: what to do, a grid of wrappers and snapshots, then each failure with its values and its page. */
export function specsPage(run: SpecRun, pictures: ReadonlyMap<SpecOutcome, Picture[]>): string {
  const troubled = [...troubledSpecs(run)];
  const anchors = new Map(troubled.map(([spec], index) => [spec, `failure-${index + 1}`]));
  const failures = troubled.map(([spec, wrapper], index) =>
    collapsible(
      html`${badge(spec.status, TONES[spec.status])} ${wrapper} <span class="muted">› ${spec.title}${spec.project && ` (${spec.project})`}</span>`,
      failureBody(spec, index < MOST_PICTURES ? (pictures.get(spec) ?? []) : []),
      { id: anchors.get(spec), open: index < MOST_OPEN },
    ),
  );
  const { totals, wrappers, errors } = run;
  const warnings = warningsOf(run).map(({ wrapper, title, text }) => [
    html`<strong>${wrapper}</strong><div class="muted">${title}</div>`,
    html`<div class="warning">${text}</div>`,
  ]);
  const empty = emptySpecs(run).length;
  const section = (title: string, content: Content[]): Content =>
    content.length > 0 && html`<h2>${title}</h2>${content}`;
  const verbatim = (text: string): Html => html`<pre>${text}</pre>`;
  return reportPage({
    title: 'Wrapper specs',
    summary: `${headlineOf(run)} · ${moment(new Date(run.startedAt))} · ${(run.durationMs / 1000).toFixed(1)} s`,
    body: [
      STYLE,
      whatToDo(nextSteps(run)),
      tiles([
        { label: 'Wrappers', value: wrappers.filter(({ wrapper }) => wrapper !== null).length },
        { label: 'Failed', value: totals.failed, tone: totals.failed ? 'bad' : undefined },
        ...(totals.flaky ? [{ label: 'Flaky', value: totals.flaky, tone: TONES.flaky }] : []),
        ...(empty ? [{ label: 'Empty pages', value: empty, tone: 'warn' as const }] : []),
        { label: 'Passed', value: totals.passed - empty, tone: totals.passed > empty ? 'good' : undefined },
        ...(totals.skipped ? [{ label: 'Skipped', value: totals.skipped }] : []),
      ]),
      section('Errors outside the specs', errors.map(verbatim)),
      wrappers.length > 0 && grid(wrappers, anchors),
      section('Failures', failures),
      section('Warnings', warnings.length ? [table(['Spec', 'Warning'], warnings)] : []),
    ],
  });
}
