import { at, distinct } from '../base/collections.js';
import { count, percent, shorten } from '../base/wording.js';
import { alignUrls, type Column, type PlaceKind, placeKindOf } from '../dust/urls/alignment.js';
import { compileUrlRules } from '../dust/urls/canonicaliser.js';
import { describeRule } from '../dust/urls/describe.js';
import type { LearnedUrlRules } from '../dust/urls/learn.js';
import type { Outcome } from '../dust/urls/replay.js';
import type { Parts, UrlRule } from '../dust/urls/rule.js';
import { collapsible, reportPage, type Tile, type Tone, table, tiles } from './design.js';
import { type Html, html } from './html.js';

const LONGEST_DRAWN = 1000;
const LONGEST_HEADING = 140;
const MOST_OPEN_RULES = 10;
const TONES: Record<PlaceKind, Tone> = { invariant: 'neutral', variant: 'info', irrelevant: 'warn' };

const STYLE = html`<style>
.alignment { display: flex; flex-wrap: wrap; gap: .5rem 0; font: .85rem/1.7 ui-monospace, Menlo, Consolas, monospace; }
.alignment > div { max-width: 100%; overflow-x: auto; }
.alignment > div > div { min-height: 1.7em; white-space: pre; }
.place.info, .place.warn { padding: 0 .15em; color: var(--tone); background: color-mix(in srgb, var(--tone) 12%, var(--card)); }
.place.info { font-weight: 700; }
.place.warn { text-decoration: line-through; }
</style>`;

const LEGEND = html`<p class="muted">Each rule is shown with two addresses that it joins without any other rule, aligned token by token.
Plain tokens are invariant, <span class="place info">variant</span> ones differ, and
<span class="place warn">irrelevant</span> ones are missing from one of the two. Discarded ids are disguised.</p>`;

/** What the rules remove and at what risk, and the alignment behind each. */
export function urlRulesReport({ rules, outcome, heldBack }: LearnedUrlRules & { heldBack: Outcome }): string {
  const sections =
    rules.length > 0
      ? [html`<h2>Rules, in the order in which they apply</h2>`, LEGEND, rules.map(ruleSection)]
      : html`<p>No rule held for enough clusters.</p>`;
  return reportPage({
    title: 'Duplicate URLs',
    summary: `${count(rules.length, 'rule')} from ${count(outcome.urls, 'URL')}`,
    body: html`${STYLE}${tiles([...outcomeTiles(outcome, 'in the table'), ...outcomeTiles(heldBack, 'held back')])}
${sections}`,
  });
}

function outcomeTiles({ saved, duplicates, wrong, urls }: Outcome, where: string): Tile[] {
  return [
    {
      label: `Removed, ${where}`,
      value: percent(saved / (duplicates || 1)),
      note: `${saved} of ${count(duplicates, 'duplicate')}`,
    },
    {
      label: `Wrong skips, ${where}`,
      value: wrong,
      note: `of ${count(urls, 'URL')}`,
      tone: wrong > 0 ? 'warn' : 'good',
    },
  ];
}

/** A learned example may need several rules. It is then replaced by one address before and after this rule. */
function exampleAlone(rule: UrlRule, rules: readonly UrlRule[]): UrlRule['example'] {
  const { key, trace } = compileUrlRules([rule]);
  const { from = [] } = rule.example ?? {};
  const [to, other] = distinct(from.map(key));
  if (to === undefined) return undefined;
  if (other === undefined) return { from, to };
  const contexts = [rules.filter((one) => one !== rule), rules.slice(0, rules.indexOf(rule)), []];
  const before = contexts
    .flatMap((some) => from.map(compileUrlRules(some).key))
    .find((url) => trace(url)?.rules.length);
  return before === undefined ? undefined : { from: [before, key(before)], to: key(before) };
}

function ruleSection(rule: UrlRule, index: number, rules: readonly UrlRule[]): Html {
  const example = exampleAlone(rule, rules);
  const { context, transformation, domains, support = 0, falsePositiveRate = 0 } = rule;
  const title = shorten(describeRule(rule), LONGEST_HEADING);
  const heading = html`${index + 1}. ${title} <span class="muted">· ${count(support, 'cluster')}</span>`;
  const facts = table(
    ['Context', 'Transformation', 'Domains', 'False positives'],
    [
      [
        partList(context, 'absent'),
        partList(transformation, 'dropped'),
        domains.join(', '),
        `${(100 * falsePositiveRate).toFixed(2)}%`,
      ],
    ],
  );
  const drawing =
    example && html`<h3>Alignment</h3>${alignment(example.from)}<h3>Key</h3><p><code>${example.to}</code></p>`;
  return collapsible(heading, [drawing, facts], { open: index < MOST_OPEN_RULES });
}

function partList(parts: Parts, whenNull: string): Html {
  const lines = Object.entries(parts).map(
    ([part, text]) => html`<div>${part} ${text === null ? whenNull : html`<code>${text || '""'}</code>`}</div>`,
  );
  return lines.length > 0 ? html`${lines}` : html`any URL`;
}

function alignment(urls: readonly string[]): Html {
  const draw = (column: Column): Html =>
    html`<div class="place ${TONES[placeKindOf(column)]}">${column.map((text) => html`<div>${text}</div>`)}</div>`;
  const runs: Column[] = [];
  for (const column of alignUrls(urls.map((url) => shorten(url, LONGEST_DRAWN)))) {
    const last = runs.at(-1);
    const continues =
      last && placeKindOf(last) === placeKindOf(column) && last.every((text, row) => !text === !column[row]);
    if (continues) runs[runs.length - 1] = last.map((text, row) => text + at(column, row));
    else runs.push(column);
  }
  return html`<div class="alignment">${runs.map(draw)}</div>`;
}
