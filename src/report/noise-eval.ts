import { at, sum } from '../base/collections.js';
import { count, percent, shorten } from '../base/wording.js';
import type { Evaluation, Outcome, Scores } from '../dust/evaluation/evaluate.js';
import { colourAt, reportPage, sideBySide, type Tile, tiles } from './design.js';
import { type Html, html } from './html.js';

const TASKS = [
  ['clustering', 'Clustering'],
  ['classification', 'Classification'],
] as const;
const FIGURES = [
  ['fScore', 'F-score'],
  ['accuracy', 'accuracy'],
] as const;
const LONGEST_CLASS = 20;
const BARS = { width: 520, height: 210, left: 36, top: 18, bottom: 28, bar: 64 };
const PLOT = { width: 520, height: 380, margin: 30 };
/** Classes differ in shape as well as in colour. */
const SHAPES = [
  'M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0',
  'M-4-4h8v8h-8z',
  'M0-5l5 9h-10z',
  'M0-5l5 5l-5 5l-5-5z',
  'M0 5l5-9h-10z',
];

export interface Measure {
  name: string;
  raw: number;
  cleaned: number;
  /** With its sign. */
  change: string;
}

export function measuresOf(evaluation: Evaluation): Measure[] {
  return TASKS.flatMap(([task, taskName]) =>
    FIGURES.map(([figure, figureName]) => {
      const [raw, cleaned] = [evaluation.raw[task][figure], evaluation.cleaned[task][figure]];
      const change = `${cleaned < raw ? '-' : '+'}${Math.abs(cleaned - raw).toFixed(3)}`;
      return { name: `${taskName} ${figureName}`, raw, cleaned, change };
    }),
  );
}

function tileOf({ name, raw, cleaned, change }: Measure): Tile {
  const tone = Number(change) === 0 ? 'neutral' : cleaned > raw ? 'good' : 'bad';
  return { label: name, value: change, note: `${raw.toFixed(3)} raw, ${cleaned.toFixed(3)} cleaned`, tone };
}

function barChart(title: string, raw: Scores, cleaned: Scores): Html {
  const { width, height, left, top, bottom, bar } = BARS;
  const y = (value: number): number => Math.round(top + (1 - value) * (height - top - bottom));
  const grid = [0, 0.25, 0.5, 0.75, 1].map(
    (tick) => html`<path d="M${left} ${y(tick)}H${width}" stroke="var(--line)"/>
      <text x="${left - 6}" y="${y(tick) + 4}" text-anchor="end" class="muted">${tick}</text>`,
  );
  const groups = FIGURES.map(([figure, name], index) => {
    const centre = left + ((index + 0.5) * (width - left)) / FIGURES.length;
    const column = (value: number, x: number, label: string, fill: string): Html =>
      html`<rect x="${x}" y="${y(value)}" width="${bar}" height="${y(0) - y(value)}" rx="2" fill="${fill}"/>
        <text x="${x + bar / 2}" y="${y(value) - 5}" text-anchor="middle">${value.toFixed(3)}</text>
        <text x="${x + bar / 2}" y="${y(0) + 13}" text-anchor="middle" class="muted">${label}</text>`;
    return html`${column(raw[figure], centre - bar - 3, 'raw', 'var(--neutral)')}
      ${column(cleaned[figure], centre + 3, 'cleaned', colourAt(0))}
      <text x="${centre}" y="${height - 2}" text-anchor="middle" font-weight="600">${name}</text>`;
  });
  return html`<svg viewBox="0 0 ${width} ${height}" font-size="11" role="img" aria-label="${title}">${grid}${groups}</svg>`;
}

function confusionTable(classes: readonly string[], { confusion }: Scores): Html {
  const rows = confusion.map((row, actual) => {
    const cells = row.map((pages, given) => {
      const tone = given === actual ? 'good' : 'bad';
      const shade = `color-mix(in srgb, var(--${tone}) ${percent((0.45 * pages) / sum(row))}, transparent)`;
      const style = `padding-inline: .6rem; background: ${shade}`;
      return html`<td class="number ${!pages && 'muted'}" style="${style}">${pages}</td>`;
    });
    const name = shorten(at(classes, actual), LONGEST_CLASS);
    return html`<tr><th scope="row" style="white-space: nowrap">${actual + 1} ${name}</th>${cells}</tr>`;
  });
  const head = classes.map(
    (name, index) =>
      html`<th scope="col" class="number" style="padding-inline: .6rem" title="${name}">${index + 1}</th>`,
  );
  return html`<div class="table"><table>
    <thead><tr><th scope="col">True class</th>${head}</tr></thead>
    <tbody>${rows}</tbody></table></div>`;
}

function marker(label: number, x: number, y: number, name?: string): Html {
  return html`<path d="${at(SHAPES, label % SHAPES.length)}" transform="translate(${x.toFixed(1)} ${y.toFixed(1)})"
    fill="${colourAt(label)}" fill-opacity=".8">${name && html`<title>${name}</title>`}</path>`;
}

function scatterPlot(title: string, { pages }: Evaluation, { points, shares }: Outcome): Html {
  const { width, height, margin } = PLOT;
  const scale = (axis: 0 | 1, length: number): ((value: number) => number) => {
    const values = points.map((point) => point[axis]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    return (value) => margin + (high > low ? (value - low) / (high - low) : 0.5) * (length - 2 * margin);
  };
  const [x, y] = [scale(0, width), scale(1, height)];
  const markers = points.map(([first, second], i) =>
    marker(at(pages, i).label, x(first), height - y(second), at(pages, i).name),
  );
  return html`<svg viewBox="0 0 ${width} ${height}" font-size="11" role="img" aria-label="${title}">
    <rect x="18.5" y="10.5" width="${width - 20}" height="${height - 30}" rx="8" fill="var(--card)" stroke="var(--line)"/>
    <text x="${width / 2}" y="${height - 4}" text-anchor="middle"
      class="muted">Coordinate 1: ${percent(shares[0])} of the spread</text>
    <text transform="translate(11 ${height / 2}) rotate(-90)" text-anchor="middle"
      class="muted">Coordinate 2: ${percent(shares[1])}</text>
    ${markers}</svg>`;
}

/** Shows what cleaning did for clustering and classification, gain or not. */
export function evaluationReport(evaluation: Evaluation): string {
  const { classes, pages, raw, cleaned, folds, seed } = evaluation;
  const bothWays = (show: (outcome: Outcome, caption: string) => Html): Html =>
    sideBySide(
      { caption: 'Raw', body: show(raw, 'Raw pages') },
      { caption: 'Cleaned', body: show(cleaned, 'Cleaned pages') },
    );
  const key = classes.map(
    (name, label) => html`<li><svg width="16" height="12" aria-hidden="true">${marker(label, 6, 6)}</svg>${name}</li>`,
  );
  const kept = percent(cleaned.words / (raw.words || 1));
  return reportPage({
    title: 'Pages before and after cleaning',
    summary: `${count(pages.length, 'page')} in ${classes.length} classes. Cleaning kept ${kept} of their words.`,
    body: html`${tiles(measuresOf(evaluation).map(tileOf))}
      <h2>F-score and accuracy</h2>
      ${sideBySide(...TASKS.map(([task, caption]) => ({ caption, body: barChart(caption, raw[task], cleaned[task]) })))}
      <h2>Principal coordinates</h2>
      <p class="muted">Each mark is a page, and pages with like words lie close together.</p>
      <ul class="legend">${key}</ul>
      ${bothWays((outcome, caption) => scatterPlot(caption, evaluation, outcome))}
      <h2>Clustering</h2>
      <p class="muted">k-means on TF-IDF with seed ${seed}.
        Each column is the cluster that was matched with that class.</p>
      ${bothWays((outcome) => confusionTable(classes, outcome.clustering))}
      <h2>Classification</h2>
      <p class="muted">Ridge regression on TF-IDF, cross-validated in ${folds} folds.
        Each column is the class that was predicted.</p>
      ${bothWays((outcome) => confusionTable(classes, outcome.classification))}`,
  });
}
