import { html } from '../../report/html.js';

/** On top of the reports' style, whose colours it uses. */
export const PANEL_STYLE = html`<style>
body {
  display: flex;
  flex-direction: column;
  height: 100vh;
  max-width: none;
  padding: 0;
  font-size: 13px;
  line-height: 1.45;
}
body > * { flex: none }
button, select, input { min-width: 0; color: inherit; font: inherit }
button, select {
  height: 28px;
  border: 1px solid var(--line);
  border-radius: 7px;
  background: var(--card);
  cursor: pointer;
}
button { padding: 0 11px; white-space: nowrap }
select { padding: 0 4px; text-overflow: ellipsis }
button:hover { background: var(--tint) }
button:disabled { opacity: .45; pointer-events: none }
:focus-visible { outline-offset: -1px }
.primary, .primary:hover { border-color: var(--good); background: var(--good); color: var(--card); font-weight: 600 }
.quiet { border-color: transparent; background: none }
.swatch { flex: none; width: 10px; height: 10px; margin-right: 6px; background: var(--colour) }
.swatch.record { border: 2px solid var(--colour); background: none }
.fault { margin: 0; padding: 4px 10px 6px; color: var(--warn); font-size: 12px }

header { display: flex; align-items: center; gap: 6px; margin: 0; padding: 12px 14px 10px }
header > div { flex: 1; min-width: 0 }
.brand { font-size: 10px }
h1 { margin: 0; overflow: hidden; font-size: 17px; text-overflow: ellipsis; white-space: nowrap }
.wrappers { display: flex; gap: 12px }
.wrappers button {
  height: 26px;
  padding: 0;
  overflow: hidden;
  border-width: 0 0 2px;
  border-color: transparent;
  border-radius: 0;
  background: none;
  color: var(--muted);
  font-size: 15px;
  text-overflow: ellipsis;
}
.wrappers [aria-pressed=true] { border-color: var(--good); color: var(--text) }
nav { display: flex; gap: 8px; padding: 0 14px }
nav select { flex: 1; color: var(--muted) }
.modes { display: flex; padding: 2px; border-radius: 8px; background: var(--line) }
.modes button { height: 24px; border: 0; border-radius: 6px; background: none; color: var(--muted) }
.modes [aria-pressed=true] {
  background: var(--card);
  color: var(--text);
  font-weight: 600;
  box-shadow: 0 1px 2px #0003;
}
.advice { margin: 10px 14px 8px; color: var(--muted); font-size: 12px }

.patterns {
  max-height: 45vh;
  margin: 0 14px 10px;
  padding: 4px;
  overflow: auto;
  border: 1px solid var(--line);
  border-radius: 10px;
  background: var(--card);
}
ul { margin: 0; padding: 0; list-style: none }
ul ul { margin-left: 14px; padding-left: 5px; border-left: 1px solid var(--line) }
.pattern { border-radius: 7px }
.pattern.active {
  background: color-mix(in srgb, var(--colour) 9%, var(--card));
  box-shadow: inset 0 0 0 1px color-mix(in srgb, var(--colour) 50%, var(--card));
}
.head { display: flex; align-items: center }
.remove { flex: none; width: 24px; height: 24px; margin-right: 2px; padding: 0; color: var(--muted); font-size: 11px }
.remove:hover { color: var(--bad) }
.row {
  display: flex;
  align-items: center;
  gap: 2px;
  flex: 1;
  min-width: 0;
  height: 26px;
  padding: 0 2px 0 10px;
  border: 0;
  background: none;
  text-align: left;
}
.row b { overflow: hidden; font-weight: 600; text-overflow: ellipsis }
.row b, .row input { flex: 1 }
.row input {
  width: 0;
  margin-left: -5px;
  padding: 1px 4px;
  border: 1px solid transparent;
  border-radius: 5px;
  background: none;
  font-weight: 600;
}
.row input:hover, .row input:focus { border-color: var(--line); background: var(--card) }
.traits, .marks { margin-left: 8px; color: var(--muted); font-size: 11px; white-space: nowrap }
.count {
  min-width: 30px;
  margin-left: 8px;
  padding: 0 6px;
  border-radius: 9px;
  background: color-mix(in srgb, var(--colour) 16%, var(--card));
  font-size: 12px;
  font-weight: 600;
  text-align: center;
}
.settings { display: grid; grid-template-columns: repeat(3, 1fr); gap: 2px 6px; padding: 0 8px 4px 10px }
.settings label { display: grid; min-width: 0; color: var(--muted); font-size: 11px }
.settings select { width: 100%; height: 26px; color: var(--text); font-size: 12px }
.settings .tick { display: flex; grid-column: 1; align-items: center; gap: 5px; color: inherit; font-size: 12px }
.tick input { margin: 0; accent-color: var(--colour) }
.add { display: flex; gap: 2px }
.links {
  position: sticky;
  bottom: -4px;
  margin: 3px -4px -4px;
  padding: 3px 4px;
  border-top: 1px solid var(--line);
  background: var(--card);
}
.add button { border-color: transparent; padding: 0 9px; color: var(--muted); font-size: 12px; text-align: left }
.add [aria-pressed=true] {
  flex: 1;
  border: 1px dashed var(--good);
  background: color-mix(in srgb, var(--good) 8%, var(--card));
  color: var(--good);
  font-weight: 600;
}

.offered { display: flex; flex-wrap: wrap; gap: 6px; margin: 0 14px }
.offered:has(.offer) { margin-bottom: 10px }
.offer {
  display: grid;
  flex: 1 1 40%;
  height: auto;
  padding: 6px 10px;
  border-color: color-mix(in srgb, var(--good) 45%, var(--card));
  text-align: left;
}
.offer[data-do=take-list] { flex-basis: 100% }
.offer b { color: var(--good) }
.offer span { overflow: hidden; font-size: 12px; text-overflow: ellipsis }
.offer span:last-child { color: var(--muted) }

.card {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  justify-content: space-between;
  gap: 6px 10px;
  margin: 0 14px 10px;
  padding: 8px 10px;
  border-left: 3px solid var(--tone);
  border-radius: 7px;
  background: color-mix(in srgb, var(--tone) 10%, var(--card));
  overflow-wrap: anywhere;
}
.card strong { color: var(--tone); font-weight: 600 }
.card p { margin: 2px 0 0; font-size: 12px }
.offers { display: flex; flex-wrap: wrap; gap: 5px }
.offers button { height: 26px; padding: 0 9px; font-size: 12px }

.data {
  flex: 1;
  min-height: 80px;
  overflow: auto;
  border-block: 1px solid var(--line);
  background: var(--card);
  font-size: 12px;
}
.data > p { margin: 8px 14px; padding: 0 }
.data > .empty { margin-top: 48px; color: var(--muted); text-align: center }
.caption {
  position: sticky;
  left: 0;
  display: flex;
  align-items: center;
  justify-content: space-between;
  padding: 2px 6px 0 14px;
  color: var(--muted);
}
table + .caption { border-top: 1px solid var(--line) }
.caption button { height: 24px; padding: 0 8px; color: var(--good) }
th, td {
  max-width: 11em;
  padding: 4px 8px;
  overflow: hidden;
  font-size: inherit;
  text-overflow: ellipsis;
  white-space: nowrap;
}
thead th { position: sticky; top: 0; color: var(--text) }
tbody tr:first-child { border-top: 0 }
tr[data-do]:hover { background: var(--tint); cursor: pointer }
.index { width: 1%; padding: 4px 2px 4px 14px; color: var(--muted); text-align: right }
.singles th { width: 1%; padding-left: 14px; color: var(--text) }

footer {
  display: grid;
  grid-template-columns: repeat(3, auto);
  gap: 4px 8px;
  padding: 8px 14px;
  color: var(--muted);
  font-size: 11px;
  white-space: nowrap;
}
kbd {
  display: inline-block;
  min-width: 19px;
  margin-right: 5px;
  padding: 0 4px;
  border: 1px solid var(--line);
  border-radius: 4px;
  background: var(--card);
  font: inherit;
  text-align: center;
}
</style>`;
