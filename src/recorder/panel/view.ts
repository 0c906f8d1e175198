import { withoutCredentials } from '../../base/credentials.js';
import { count, quote } from '../../base/wording.js';
import { textOf } from '../../page/text.js';
import { type Content, type Html, html } from '../../report/html.js';
import { addressesOf } from '../../wrapper/access/access.js';
import type { Editor } from '../editor.js';
import type { Session } from '../session.js';
import type { Notice } from '../view/notices.js';
import type { Preview } from '../view/preview.js';
import { button, options } from './controls.js';
import { dataView } from './data.js';
import { offersView } from './offers.js';
import { treeView } from './tree.js';

const KEYS: [keys: string, meaning: string][] = [
  ['↑ ↓', 'parent, child'],
  ['N', 'new field'],
  ['A', 'link or image'],
  ['H', 'hide overlay'],
  ['U', 'undo'],
  ['F2', 'browse'],
];

function pagesView({ draft, navigator: { siteWindow } }: Editor): Html {
  const { definition, pages } = draft.current;
  const shown = siteWindow.snapshot ?? siteWindow.page.url();
  const addresses = new Set([...(siteWindow.snapshot ? [] : [shown]), ...addressesOf(definition)]);
  const live = [...addresses].map((url) => [url, withoutCredentials(url).replace(/^https?:\/\//, '')] as const);
  return html`<select data-do="open" aria-label="Page">
    <optgroup label="Live">${options(live, shown)}</optgroup>
    <optgroup label="Snapshots">${options(
      [...pages.keys()].map((name) => [name, name]),
      shown,
    )}</optgroup></select>`;
}

function card(role: string, { tone, title, text, offers = [] }: Notice): Html {
  const buttons = offers.map(({ label, name, value }) => button(label, name, value));
  return html`<div class="card ${tone}" role="${role}">
    <div><strong>${title}</strong>${text && html`<p>${text}</p>`}</div>
    <div class="offers">${buttons}</div></div>`;
}

function questionView({ question }: Preview): Content {
  if (!question) return undefined;
  const { pattern, tally, alike } = question;
  return card('note', {
    tone: 'info',
    title: `Take ${quote(tally.text || textOf(tally.first), 40)} as ${pattern.name}?`,
    text: alike > 1 ? `The answer settles ${count(alike - 1, 'other')} like it.` : undefined,
    offers: [
      { label: 'Yes', name: 'answer', value: 'yes' },
      { label: 'No', name: 'answer', value: 'no' },
      { label: 'Show', name: 'show' },
    ],
  });
}

function wrappersView({ draft, navigator: { drafts } }: Editor): Html {
  if (drafts.all.length < 2) return html`<h1>${draft.current.name}</h1>`;
  const tabs = drafts.all.map((one, index) =>
    button(one.current.name, 'wrapper', String(index), html`aria-pressed="${String(one === draft)}"`),
  );
  return html`<h1 class="wrappers">${tabs}</h1>`;
}

function linksView({ asksFor }: Editor): Html {
  const ask = (label: string, value: string): Html => {
    const state = html`aria-pressed="${String(asksFor === value)}" aria-label="+ ${label}"`;
    return button(asksFor === value ? `${label}: click it on the page` : `+ ${label}`, 'ask', value, state);
  };
  return html`<div class="add links">${ask('Next page', 'next')}${ask('Follow', 'follow')}</div>`;
}

function adviceOf({ asksFor, target, preview }: Editor, isMarking: boolean): Content {
  if (!isMarking) return html`The page works as usual. Go where you want, then choose <b>Mark</b>.`;
  if (asksFor === 'next') return 'Click the link or button that leads to the next page.';
  if (asksFor) return "Click a record's link, to mark the page behind it.";
  const pattern = preview?.patterns.find(({ path }) => path === target.path);
  if (target.isNew || !pattern) return 'Click a value on the page, or drag over a part of a text.';
  if (target.isLatest && !pattern.many && pattern.name === pattern.path) return 'Click the next value that you want.';
  return html`Click what <b>${pattern.name}</b> misses to add it, or a wrong match to reject it.`;
}

/** The whole panel. All that comes from the page is escaped by `html`. */
export function panelView({ editor, isMarking }: Session): Html {
  const { draft, notice, preview, target } = editor;
  const mode = (label: string, value: string, isOn: boolean): Html =>
    button(label, 'mode', value, html`aria-pressed="${String(isOn)}"`);
  return html`<header>
  <div><div class="brand">Wrapwright</div>${wrappersView(editor)}</div>
  ${button('Undo', 'undo', '', !draft.canUndo && html`disabled`)}${button('Finish', 'finish', '', html`class="primary"`)}
</header>
<nav><div class="modes">${mode('Mark', 'mark', isMarking)}${mode('Browse', 'browse', !isMarking)}</div>${pagesView(editor)}</nav>
<p class="advice">${adviceOf(editor, isMarking)}</p>
<section class="patterns" aria-label="Patterns">${preview && [treeView(preview, editor.asksFor ? undefined : target), linksView(editor)]}</section>
<div class="cards">${notice && card(notice.tone === 'info' ? 'status' : 'alert', notice)}${preview && questionView(preview)}</div>
<section class="offered" aria-label="Offers">${preview && (!notice || notice.tone === 'info') && offersView(preview)}</section>
<section class="data" aria-label="Data">${preview && dataView(preview)}</section>
<footer>${KEYS.map(([keys, meaning]) => html`<span><kbd>${keys}</kbd>${meaning}</span>`)}</footer>`;
}
