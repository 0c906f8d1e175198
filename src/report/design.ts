import { at } from '../base/collections.js';
import { shorten } from '../base/wording.js';
import type { FileKind } from '../disk/replace.js';
import { STYLE } from './design-style.js';
import { type Content, type Html, html } from './html.js';

/** Also a class name, which sets `--tone`, and a CSS variable: `fill="var(--good)"` follows light and dark. */
export type Tone = 'good' | 'bad' | 'warn' | 'info' | 'neutral';

// Embedded pages inherit this policy, so they too run no script and make no request.
const POLICY =
  "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; base-uri 'none'; form-action 'none'";

export const REPORT: FileKind = { name: 'a report of Wrapwright', sign: / · Wrapwright<\/title>/ };

/** A whole report, as one file. */
export function reportPage({ title, summary, body }: { title: string; summary?: Content; body: Content }): string {
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<title>${title} · Wrapwright</title>
<link rel="icon" href="data:,">
${STYLE}
</head>
<body>
<header><div class="brand">Wrapwright</div><h1>${title}</h1><div class="summary">${summary}</div></header>
<main>${body}</main>
</body>
</html>
`.toString();
}

// A status never rests on colour alone.
const MARKS: Record<Tone, string> = { good: '✓', bad: '✕', warn: '!', info: '●', neutral: '–' };

export function badge(label: string, tone: Tone): Html {
  return html`<span class="badge ${tone}"><span aria-hidden="true">${MARKS[tone]}</span>${label}</span>`;
}

export interface Tile {
  label: string;
  value: Content;
  note?: Content;
  tone?: Tone;
}

export function tiles(stats: readonly Tile[]): Html {
  const tile = ({ label, value, note, tone }: Tile): Html =>
    html`<div><dt>${label}</dt><dd class="value ${tone}">${value}</dd>${note !== undefined && html`<dd class="muted">${note}</dd>`}</div>`;
  return html`<dl class="tiles">${stats.map(tile)}</dl>`;
}

const FIGURE = /^[-+−]?\d[\d,.]*%?$/;

/** A column that holds only figures is aligned to the right. On a narrow screen, a row of over two cells is stacked. */
export function table(headers: readonly string[], rows: readonly (readonly Content[])[]): Html {
  const alignments = headers.map(
    (_, column) => rows.length > 0 && rows.every((row) => FIGURE.test(String(row[column]))) && html` class="number"`,
  );
  const head = headers.map((header, column) => html`<th scope="col"${alignments[column]}>${header}</th>`);
  const body = rows.map(
    (row) =>
      html`<tr>${row.map((cell, column) => html`<td data-label="${headers[column]}"${alignments[column]}>${cell}</td>`)}</tr>`,
  );
  return html`<div class="table ${headers.length > 2 && 'stacks'}"><table><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table></div>`;
}

/** A link to `#id` opens the section, because the id stands inside it. */
export function collapsible(heading: Content, body: Content, { open, id }: { open?: boolean; id?: string } = {}): Html {
  return html`<details${open && html` open`}><summary>${heading}</summary><div${id && html` id="${id}"`}>${body}</div></details>`;
}

export interface Column {
  caption: Content;
  body: Content;
}

/** The columns stack on a narrow screen. */
export function sideBySide(...columns: Column[]): Html {
  const figures = columns.map(({ caption, body }) => html`<figure><figcaption>${caption}</figcaption>${body}</figure>`);
  return html`<div class="columns">${figures}</div>`;
}

/** Shows someone else's page, which can run no script and make no request. */
export function embeddedPage(title: string, markup: string): Html {
  return html`<iframe sandbox title="${title}" loading="lazy" srcdoc="${markup}"></iframe>`;
}

const LONGEST_ADDRESS = 120;

/** A link if the address is http or https, and plain text otherwise. */
export function address(url: string): Html {
  return /^https?:\/\//i.test(url) ? html`<a href="${url}">${shorten(url, LONGEST_ADDRESS)}</a>` : html`${url}`;
}

// Each has a contrast of at least 3:1 on the light and the dark card.
const PALETTE = ['#2f7de1', '#d9660b', '#12966b', '#cc4f9e', '#8a63e8', '#9c8500', '#0d93a8', '#e0484d'];

/** The colour of the pattern or chart series with this index. */
export function colourAt(index: number): string {
  return at(PALETTE, index % PALETTE.length);
}

export function swatch(index: number): Html {
  return html`<span class="swatch" style="background: ${colourAt(index)}"></span>`;
}

/** Names the colours of `colourAt`, in order. */
export function legend(names: readonly string[]): Html {
  return html`<ul class="legend">${names.map((name, index) => html`<li>${swatch(index)}${name}</li>`)}</ul>`;
}

/** As in `2026-03-01 05:17 UTC`. */
export function moment(time: Date): string {
  return `${time.toISOString().slice(0, 16).replace('T', ' ')} UTC`;
}
