import { jaccard, maxBy, mean } from '../base/collections.js';
import type { Page } from '../page/tree.js';
import { chainsOf } from '../structure/similarity.js';
import type { Baseline, Template } from '../wrapper/baseline.js';
import { landmarksOn, MOST_LANDMARKS, shareStanding } from './layout.js';
import { fillOf, type Reading } from './readings.js';

// One wrapper may read several kinds of page, such as a list and the pages of its items.

export interface ReadSnapshot {
  name: string;
  page: Page;
  readings: ReadonlyMap<string, Reading>;
}

const filledIn = ({ readings }: Pick<ReadSnapshot, 'readings'>): Set<string> =>
  new Set([...readings].flatMap(([path, { filled }]) => (filled ? path : [])));

/** Snapshots are of one template if they share half of their patterns. None is kept where all are of one. */
export function templatesOf(snapshots: readonly ReadSnapshot[]): Template[] | undefined {
  const groups = chainsOf(snapshots, (a, b) => jaccard(filledIn(a), filledIn(b)) >= 1 / 2);
  if (groups.length < 2) return undefined;
  return groups.map((group) => {
    const isOwn = (landmark: string): boolean =>
      snapshots.every((snapshot) => landmarksOn(snapshot.page).has(landmark) === group.includes(snapshot));
    const paths = new Set(group.flatMap((snapshot) => [...filledIn(snapshot)]));
    const fillsOf = (path: string): [string, number] => [
      path,
      fillOf(group.flatMap(({ readings }) => readings.get(path) ?? [])),
    ];
    return {
      snapshots: group.map(({ name }) => name),
      landmarks: [...new Set(group.flatMap(({ page }) => [...landmarksOn(page)]))]
        .filter(isOwn)
        .slice(0, MOST_LANDMARKS),
      fills: Object.fromEntries([...paths].map(fillsOf)),
    };
  });
}

/** The template whose own landmarks and patterns the page has. Of equals, the one that expects the most. */
function templateOf(page: Page, filled: ReadonlySet<string>, templates: readonly Template[]): Template | undefined {
  const likeness = (template: Template): number => {
    const own = Object.keys(template.fills).filter((path) => !templates.every(({ fills }) => path in fills));
    // Without landmarks of its own, the markup is neither for a template nor against it.
    const byMarkup = template.landmarks.length ? shareStanding(template, page) : 1 / 2;
    return byMarkup + (own.length && mean(own.map((path) => Number(filled.has(path)))));
  };
  const size = ({ fills }: Template): number => Object.keys(fills).length;
  return maxBy(
    templates.toSorted((a, b) => size(b) - size(a)),
    likeness,
  );
}

/** The baseline as the snapshots of the page's own template give it. */
export function baselineFor(page: Page, readings: ReadonlyMap<string, Reading>, baseline: Baseline): Baseline {
  const template = baseline.templates && templateOf(page, filledIn({ readings }), baseline.templates);
  if (!template) return baseline;
  const layouts = Object.entries(baseline.layouts).filter(([name]) => template.snapshots.includes(name));
  const patterns = Object.entries(baseline.patterns).map(([path, own]) => [
    path,
    { ...own, fill: template.fills[path] ?? 0 },
  ]);
  return { layouts: Object.fromEntries(layouts), patterns: Object.fromEntries(patterns) };
}
