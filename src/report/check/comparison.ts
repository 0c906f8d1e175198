import { shorten } from '../../base/wording.js';
import { ownAttributes, toHtml } from '../../page/markup.js';
import { nodesOf, type Span } from '../../page/span.js';
import { CODE_TAGS, tagSet } from '../../page/tags.js';
import { type Attribute, attribute, type ElementNode, elementOf, type Page, type PageNode } from '../../page/tree.js';
import { isRemoved } from '../../page/visibility.js';
import { landmarksOnlyOn, type Move } from '../../repair/moves.js';
import { colourAt, embeddedPage, legend, sideBySide, swatch, table } from '../design.js';
import { type Content, type Html, html } from '../html.js';

const MOST_LANDMARKS_NAMED = 12;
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

export function structureOf({ patterns, old, now, moves }: Comparison): Content {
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

export function bothPages({ patterns, old, now, moves }: Comparison): Html {
  const caption = moves.length ? 'Now: solid is extracted, dashed is where a pattern seems to stand' : 'Now';
  const before = old ? [{ caption: old.name, body: outlined(old, patterns) }] : [];
  return html`${legend(patterns)}${sideBySide(...before, { caption, body: outlined(now, patterns, moves) })}`;
}
