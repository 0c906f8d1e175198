import { posix } from 'node:path';
import { distinct } from '../../base/collections.js';
import { ownAttributes } from '../../page/markup.js';
import { elementOf } from '../../page/tree.js';
import { type Content, type Html, html } from '../../report/html.js';
import { VALUE_TYPES } from '../../text/value-types.js';
import { isWithin, type Pattern } from '../../wrapper/patterns.js';
import { parentOf } from '../editing/edits.js';
import type { Target } from '../editing/intent.js';
import { NEW_RECORD } from '../editing/pattern-commands.js';
import { colourOf } from '../view/outlines.js';
import { isWritten, type Preview } from '../view/preview.js';
import { button, options, swatchOf } from './controls.js';

const alike = (values: readonly string[]): [string, string][] => values.map((value) => [value, value]);

function settingsView({ patterns, revision }: Preview, pattern: Pattern): Html {
  const { path, isRecord, many, attribute = '', definition } = pattern;
  const choice = (label: string, name: string, choices: [string, string][], chosen: string): Html =>
    html`<label>${label}<select data-do="${name}" aria-label="${label}">${options(choices, chosen)}</select></label>`;
  const [example] = revision.marks.get(path)?.positives.flatMap(({ places }) => places) ?? [];
  const own = example ? ownAttributes(elementOf(example.first)).map(({ name }) => name) : [];
  const attributes = distinct([attribute, ...own]).filter((name) => name && name !== 'style');
  const records = patterns.filter((other) => other.isRecord && !isWithin(other.path, path)).map((other) => other.path);
  return html`<div class="settings">
    ${!isRecord && choice('Type', 'type', alike(VALUE_TYPES), definition.type ?? 'text')}
    ${!isRecord && choice('Reads', 'attribute', [['', 'its text'], ...alike(attributes)], attribute)}
    ${choice('Inside', 'nest', [['', 'the page'], ...alike(records), [NEW_RECORD, 'a new record']], parentOf(path))}
    <label class="tick"><input type="checkbox" data-do="many" ${many && 'checked'}>List</label></div>`;
}

function rowView(preview: Preview, pattern: Pattern, target: Target | undefined): Html {
  const { path, name, many, isRecord, attribute, definition } = pattern;
  const isActive = path === target?.path && !target.isNew;
  const leadsTo = preview.revision.definition.crawl?.follow?.[path];
  const followed = leadsTo && `→ ${leadsTo === '.' ? 'next page' : posix.basename(leadsTo)}`;
  const traits = [
    many && (isRecord ? 'records' : 'list'),
    definition.type,
    followed || attribute,
    definition.rule && 'rule',
  ];
  const { positives = [], negatives = [] } = preview.revision.marks.get(path) ?? {};
  const written = positives.filter(isWritten).length;
  const figures = html`<span class="traits">${traits.filter(Boolean).join(' · ')}</span>
    <span class="marks" title="Marks and rejections">${written > 0 && `✓${written}`} ${negatives.length > 0 && `✕${negatives.length}`}</span>
    <span class="count" title="Matches on this page">${preview.found(path).length}</span>`;
  const faults = preview.revision.faults.filter((fault) => fault.pattern === path);
  const head = isActive
    ? html`<div class="row">${swatchOf(preview, pattern)}<input data-do="rename" aria-label="Name" value="${name}" spellcheck="false">${figures}</div>`
    : button(
        html`${swatchOf(preview, pattern)}<b>${name}</b>${figures}`,
        'choose',
        path,
        html`class="row" aria-label="${path}"`,
      );
  return html`<li><div class="pattern ${isActive && 'active'}" style="--colour: ${colourOf(preview, pattern)}">
    <div class="head">${head}${button('✕', 'delete', path, html`class="quiet remove" aria-label="Delete ${path}"`)}</div>
    ${isActive && settingsView(preview, pattern)}
    ${faults.map(({ message }) => html`<p class="fault">${message}</p>`)}</div>
    ${isRecord && levelView(preview, pattern.children, path, target)}</li>`;
}

function levelView(
  preview: Preview,
  patterns: readonly Pattern[],
  parent: string,
  target: Target | undefined,
): Content {
  const isKnown = preview.patterns.some(({ path }) => path === target?.path);
  const isWaiting = target !== undefined && (isKnown ? target.isNew && target.path === parent : !parent);
  const state = html`aria-pressed="${String(isWaiting)}" aria-label="${parent ? `New field in ${parent}` : 'New field'}"`;
  const add = button(isWaiting ? 'New field: click it on the page' : '+ Field', 'new-field', parent, state);
  return html`<ul>${patterns.map((pattern) => rowView(preview, pattern, target))}
    <li class="add">${add}${!parent && button('+ Record', 'new-record')}</li></ul>`;
}

/** The patterns, with the settings of the one that takes the marks, if one does. */
export function treeView(preview: Preview, target: Target | undefined): Content {
  return levelView(
    preview,
    preview.patterns.filter(({ path }) => !parentOf(path)),
    '',
    target,
  );
}
