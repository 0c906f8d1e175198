import { html } from './html.js';

export const STYLE = html`<style>
:root {
  color-scheme: light dark;
  --page: #f6f7f5; --card: #fff; --tint: #f0f2ef; --line: #dde1db; --text: #1b211d; --muted: #5a645d;
  --good: #17693a; --bad: #b3261e; --warn: #855400; --info: #1c5bb0; --neutral: #535d56;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #121513; --card: #1b1f1c; --tint: #242a26; --line: #343c36; --text: #e7ebe7; --muted: #a0aba3;
    --good: #6fd399; --bad: #ff9d94; --warn: #efc060; --info: #8fbbff; --neutral: #b1bbb4;
  }
}
* { box-sizing: border-box; }
body {
  max-width: 76rem; margin: 0 auto; padding: 2rem clamp(1rem, 4vw, 2.5rem) 4rem;
  background: var(--page); color: var(--text); font: 15px/1.55 system-ui, sans-serif; overflow-wrap: break-word;
}
header { margin-bottom: 1.75rem; }
h1 { margin: .3rem 0; font-size: 1.9rem; line-height: 1.2; letter-spacing: -.02em; }
h2 { margin: 2.25rem 0 .75rem; font-size: 1.2rem; letter-spacing: -.01em; }
h3 { margin: 1.25rem 0 .5rem; font-size: 1rem; }
a { color: var(--info); text-underline-offset: .15em; }
:focus-visible { outline: 2px solid var(--info); outline-offset: 2px; }
code, pre { font: .87em/1.55 ui-monospace, SFMono-Regular, Menlo, Consolas, monospace; }
code { padding: .1em .35em; border-radius: 4px; background: var(--tint); overflow-wrap: anywhere; }
pre {
  margin: 1rem 0; padding: .75rem 1rem; border: 1px solid var(--line); border-radius: 8px; background: var(--card);
  white-space: pre-wrap; overflow-wrap: anywhere;
}
pre code { padding: 0; background: none; font: inherit; }
img, svg { max-width: 100%; }
svg text { fill: currentColor; }
figure { margin: 0; min-width: 0; }
figcaption, th, dt { color: var(--muted); font-size: .85rem; font-weight: 600; }
figcaption { margin-bottom: .4rem; }
figure > img, iframe { display: block; border: 1px solid var(--line); border-radius: 8px; background: #fff; }
iframe { width: 100%; height: 32rem; }

.brand { color: var(--good); font-size: .75rem; font-weight: 700; letter-spacing: .12em; text-transform: uppercase; }
.summary { font-size: 1.05rem; }
.summary, .muted { color: var(--muted); }
.good { --tone: var(--good); } .bad { --tone: var(--bad); } .warn { --tone: var(--warn); }
.info { --tone: var(--info); } .neutral { --tone: var(--neutral); }

.badge {
  display: inline-block; padding: .1em .7em; border-radius: 1em; font-size: .8rem; font-weight: 600; white-space: nowrap;
  color: var(--tone); background: color-mix(in srgb, var(--tone) 12%, var(--card));
}
.badge > span { margin-right: .4em; }

.tiles { display: grid; grid-template-columns: repeat(auto-fit, minmax(9rem, 1fr)); gap: .75rem; margin: 1.25rem 0; }
.tiles > div, .table, details { border: 1px solid var(--line); border-radius: 10px; background: var(--card); }
.tiles > div { padding: .8rem 1rem; }
.tiles dd { margin: 0; }
.tiles .value { color: var(--tone, inherit); font-size: 1.75rem; font-weight: 650; line-height: 1.25; }
.tiles .muted { font-size: .85rem; }

del, ins { text-decoration: none; overflow-wrap: anywhere; }
del { color: var(--bad); } ins { color: var(--good); font-weight: 600; }

.table { margin: 1rem 0; overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { max-width: 24rem; padding: .55rem 1rem; text-align: left; vertical-align: top; }
.columns td { max-width: 12rem; }
td code { overflow-wrap: inherit; }
thead th { background: var(--tint); }
tbody tr { border-top: 1px solid var(--line); }
.number { text-align: right; }
@media (max-width: 44rem) {
  .table td { max-width: 12rem; }
  .table.stacks :is(table, tbody, tr, td) { display: block; max-width: none; text-align: left; }
  .table.stacks :is(thead, td:empty) { display: none; }
  .stacks tr { padding: .4rem 0; }
  .stacks tr:first-child { border: 0; }
  .stacks td { padding-block: .2rem; }
  .stacks td + td::before { content: attr(data-label); display: block; color: var(--muted); font-size: .8rem; }
}

details { margin: .6rem 0; }
summary { padding: .7rem 1rem; border-radius: 10px; font-weight: 600; cursor: pointer; }
summary:hover { background: var(--tint); }
summary::marker { color: var(--muted); }
summary .muted { font-weight: 400; }
details > div { padding: .1rem 1rem; border-top: 1px solid var(--line); }

.columns { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(20rem, 100%), 1fr)); gap: 1rem; margin: 1rem 0; }
.columns figcaption + * { margin-top: 0; }

.legend { display: flex; flex-wrap: wrap; gap: .25rem 1.1rem; margin: .75rem 0; padding: 0; list-style: none; }
.legend li { min-width: 0; }
.swatch { display: inline-block; width: .75em; height: .75em; margin-right: .45em; border-radius: 3px; }
</style>`;
