import { groupBy, sum } from '../base/collections.js';
import { count, percent } from '../base/wording.js';
import type { Metadata } from '../dust/content/metadata.js';
import type { Passage } from '../dust/content/passages.js';
import { collapsible, embeddedPage, reportPage, table, tiles } from './design.js';
import { type Html, html } from './html.js';

export interface ExplainedPage extends Metadata {
  passages: Passage[];
}

const PAGE_STYLE = html`<style>
body { margin: 1rem; color: #1b211d; font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
section { display: flow-root; margin: .4rem 0; padding: .4rem .9rem; border-left: 4px solid #17693a; }
section.removed { border-color: #b3261e; background: #f6e9e7; color: #5a4a48; font-size: 12px; max-height: 14rem; overflow: auto; }
.verdict { color: #17693a; font-size: 12px; } .removed .verdict { color: #b3261e; }
.removed :is(h1, h2, h3, h4, h5, h6, p, ul, ol) { margin-block: .2rem; font-size: inherit; }
a { color: inherit; pointer-events: none; } pre { white-space: pre-wrap; }
img { display: inline-block; min-width: 2rem; min-height: 1.2rem; max-width: 100%; border: 1px dashed; }
table { border-collapse: collapse; } td, th { padding: .15rem .6rem; border: 1px solid #bbb; }
</style>`;

const keywordsOf = (passages: readonly Passage[]): number => sum(passages.map(({ words }) => words));

function shaded({ html: content, reason, rule, words, chance }: Passage): string {
  const verdict = html`<b>${reason ? `✕ Removed: ${reason}` : '✓ Kept'}</b>`;
  const evidence =
    words > 0 && ` · ${count(words, 'word')} · ${percent(chance)} likely to be content${rule ? `, but ${rule}` : ''}`;
  return `${html`<section class="${reason && 'removed'}"><div class="verdict">${verdict}${evidence}</div>`}${content}</section>`;
}

function pageSection({ title, author, date, passages }: ExplainedPage): Html {
  const removed = passages.filter(({ reason }) => reason);
  const reasons = [...groupBy(removed, ({ reason }) => reason)].sort(([, a], [, b]) => keywordsOf(b) - keywordsOf(a));
  const stated = Object.entries({ Title: title, Author: author, Date: date });
  return html`${tiles([
    { label: 'Words kept', value: keywordsOf(passages) - keywordsOf(removed), tone: 'good' },
    { label: 'Words removed', value: keywordsOf(removed), tone: 'bad' },
  ])}
<div class="cleaning">
${embeddedPage('The page, with what is removed shaded', `<!doctype html>${PAGE_STYLE}${passages.map(shaded).join('')}`)}
<div>
${table(
  ['Stated', 'Value'],
  stated.map(([name, value]) => [name, value ?? html`<span class="muted">not stated</span>`]),
)}
${table(
  ['Removed as', 'Words'],
  reasons.map(([reason, alike]) => [reason, keywordsOf(alike)]),
)}
</div>
</div>`;
}

/** Each page with its removed passages shaded, and the reason for each. */
export function cleaningReport(pages: readonly (ExplainedPage & { source: string })[]): string {
  const only = pages.length === 1 ? pages[0] : undefined;
  return reportPage({
    title: 'What cleaning removes',
    summary: only?.source ?? count(pages.length, 'page'),
    body: html`<style>
.cleaning { display: flex; flex-wrap: wrap; gap: 0 1rem; }
.cleaning iframe { flex: 3 1 30rem; width: auto; height: 80vh; margin: 1rem 0; }
.cleaning td { max-width: 10rem; }
.cleaning > div { flex: 1 1 16rem; min-width: 0; }
</style>${only ? pageSection(only) : pages.map((page) => collapsible(page.source, pageSection(page)))}`,
  });
}
