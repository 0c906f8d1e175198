import { countBy } from '../base/collections.js';
import { commandLine } from '../base/shell.js';
import { count, oneLine, shorten } from '../base/wording.js';
import { type Judgement, VERDICTS, type Verdict } from '../monitor/verdict.js';
import { ownAttributes, toHtml } from '../page/markup.js';
import { nodesOf, type Span } from '../page/span.js';
import { CODE_TAGS, tagSet } from '../page/tags.js';
import { type Attribute, attribute, type ElementNode, elementOf, type Page, type PageNode } from '../page/tree.js';
import { isRemoved } from '../page/visibility.js';
import { landmarksOnlyOn, type Move } from '../repair/moves.js';
import type { Warning } from '../wrapper/data.js';
import {
  address,
  badge,
  collapsible,
  colourAt,
  embeddedPage,
  legend,
  moment,
  reportPage,
  sideBySide,
  swatch,
  type Tone,
  table,
  tiles,
} from './design.js';
import { type Content, type Html, html } from './html.js';

const MOST_LANDMARKS_NAMED = 12;
const TONES: Record<Verdict | 'error', Tone> = {
  changed: 'bad',
  'logged-out': 'bad',
  blocked: 'warn',
  unreachable: 'warn',
  empty: 'info',
  ok: 'good',
  error: 'bad',
};
/** These would open a connection or leave the page, which the report's policy alone does not prevent. */
const CONNECTING_TAGS = tagSet('base embed frame link meta object');

/** A page with the instances of each pattern, by the pattern's path. */
export interface ShownPage {
  name: string;
  page: Page;
  styles: string | undefined;
  instances: ReadonlyMap<string, readonly Span[]>;
}

/** A failing page beside the snapshot that is most like it. */
export interface Comparison {
  patterns: string[];
  old: ShownPage | undefined;
  now: ShownPage;
  moves: Move[];
}

export interface CheckRow extends Omit<Judgement, 'verdict'> {
  wrapper: string;
  source: string;
  verdict: Verdict | 'error';
  /** The file that `repair` can be given. */
  saved?: string | undefined;
  comparison?: Comparison | undefined;
}

/** Shows JSON as an indented list of its keys and values. */
const JSON_LOOK = `[kind] { display: block; width: fit-content; margin: 14px 1em; font: 22px monospace }
[key]::before { content: attr(key) ": "; color: #777 }`;

function outlined(
  { name, page, styles, instances }: ShownPage,
  patterns: readonly string[],
  moves: readonly Move[] = [],
): Html {
  const outlines = new Map<number, string>();
  const draw = (path: string, spans: readonly Span[], line: string): void => {
    const style = `outline: 4px ${line} ${colourAt(patterns.indexOf(path))} !important; outline-offset: 1px`;
    for (const node of spans.flatMap(nodesOf))
      if (node.page.isJson === page.isJson && (!node.isText || node.data.trim()))
        outlines.set(elementOf(node).order, style);
  };
  for (const { pattern, instances: moved } of moves) draw(pattern, moved, 'dashed');
  for (const [path, spans] of instances) draw(path, spans, 'solid');
  const skip = (node: PageNode): boolean => {
    if (node.isText || node.tag === 'head') return false;
    if (node.tag === 'style') return styles !== undefined;
    return CODE_TAGS.has(node.tag) || CONNECTING_TAGS.has(node.tag) || isRemoved(node);
  };
  const attributesOf = (element: ElementNode): Attribute[] => {
    const outline = outlines.get(element.order);
    const own = ownAttributes(element).map((one) =>
      one.name === 'href' && element.tag === 'a' ? { ...one, value: '#' } : one,
    );
    if (!outline) return own;
    return [
      ...own.filter((one) => one.name !== 'style'),
      { name: 'style', value: `${attribute(element, 'style') ?? ''}; ${outline}` },
    ];
  };
  const css = `${page.isJson ? JSON_LOOK : ''}${styles?.replaceAll('</', '<\\/') ?? ''}\nhtml { zoom: .5 } a { pointer-events: none }`;
  return embeddedPage(name, `<!doctype html>${toHtml([page.root], { skip, attributesOf })}<style>${css}</style>`);
}

function landmarkList(label: string, landmarks: readonly string[]): Content {
  const rest = landmarks.length - MOST_LANDMARKS_NAMED;
  const named = landmarks.slice(0, MOST_LANDMARKS_NAMED).map((landmark) => html`<code>${shorten(landmark)}</code> `);
  return (
    landmarks.length > 0 &&
    html`<p><b>${label}</b> ${named}${rest > 0 && html`<span class="muted">and ${rest} more</span>`}</p>`
  );
}

function structure({ patterns, old, now, moves }: Comparison): Content {
  const shown = (place: string | undefined): Html =>
    place ? html`<code>${place}</code>` : html`<span class="muted">not found</span>`;
  const rows = moves.map(({ pattern, was, now: place }) => [
    html`${swatch(patterns.indexOf(pattern))}${pattern}`,
    shown(was),
    shown(place),
  ]);
  return [
    rows.length > 0 && table(['Pattern', 'Stood in', 'Seems to stand in'], rows),
    old && [
      landmarkList('Gone:', landmarksOnlyOn(old.page, now.page)),
      landmarkList('New:', landmarksOnlyOn(now.page, old.page)),
    ],
  ];
}

function pages({ patterns, old, now, moves }: Comparison): Html {
  const caption = moves.length ? 'Now: solid is extracted, dashed is where a pattern seems to stand' : 'Now';
  const before = old ? [{ caption: old.name, body: outlined(old, patterns) }] : [];
  return html`${legend(patterns)}${sideBySide(...before, { caption, body: outlined(now, patterns, moves) })}`;
}

function evidence({ problems, warnings }: CheckRow): Content {
  const line = ({ pattern, message }: Warning): Html =>
    html`${pattern && html`<b>${pattern}</b>: `}${oneLine(message)}`;
  return [
    ...problems.map((problem) => html`<div>${line(problem)}</div>`),
    ...warnings.map((warning) => html`<div class="muted">Early warning: ${line(warning)}</div>`),
  ];
}

function details(row: CheckRow, index: number): Content {
  const { wrapper, source, verdict, saved, comparison } = row;
  if (!comparison) return undefined;
  const isChanged = verdict === 'changed';
  const heading = html`${badge(verdict, TONES[verdict])} ${wrapper} <span class="muted">${source}</span>`;
  const command = isChanged && html`<pre><code>${commandLine('repair', wrapper, saved ?? source)}</code></pre>`;
  return collapsible(heading, [isChanged && structure(comparison), pages(comparison), command], {
    open: isChanged,
    id: `page-${index}`,
  });
}

/** Every page of a run, the worst first, and each failing one beside its snapshot. */
export function checkReport(given: readonly CheckRow[]): string {
  const order: CheckRow['verdict'][] = ['error', ...VERDICTS];
  const rows = given.toSorted((a, b) => order.indexOf(a.verdict) - order.indexOf(b.verdict));
  const counts = [...countBy(rows, ({ verdict }) => verdict)];
  const overview = rows.map((row, index) => {
    const verdict = badge(row.verdict, TONES[row.verdict]);
    return [
      row.comparison ? html`<a href="#page-${index}">${verdict}</a>` : verdict,
      row.wrapper,
      address(row.source),
      evidence(row),
    ];
  });
  return reportPage({
    title: 'Do the wrappers still fit?',
    summary: `${count(rows.length, 'page')}, ${count(new Set(rows.map(({ wrapper }) => wrapper)).size, 'wrapper')} · ${moment(new Date())}`,
    body: [
      tiles(counts.map(([verdict, value]) => ({ label: verdict, value, tone: TONES[verdict] }))),
      table(['Verdict', 'Wrapper', 'Page', 'Evidence'], overview),
      rows.map(details),
    ],
  });
}
