import { spread } from '../../base/collections.js';
import type { FilterSource } from '../../learner/learn.js';
import { learnPattern, type Task } from '../../learner/learn-pattern.js';
import type { Mark } from '../../learner/marks/marks.js';
import { covers, type Span } from '../../page/span.js';

/** How many parent instances without a mark a quick pass learns from. */
const MOST_UNMARKED_SCOPES = 40;

const placeKey = ({ first, last }: Span): string => `${first.page.html.length}:${first.order}-${last.order}`;
const marksKey = (marks: readonly Mark[]): string =>
  marks.map(({ value, places }) => `${value} ${places.map(placeKey)}`).join('\n');

function sampled(task: Task): Task {
  const { marks, scopes, preferred } = task;
  const places = [...marks.positives, ...marks.negatives].flatMap((mark) => mark.places);
  const sample = new Set(spread(scopes, MOST_UNMARKED_SCOPES));
  const isKept = (scope: Span): boolean =>
    sample.has(scope) || preferred.has(scope) || places.some((place) => covers(scope, place));
  return { ...task, scopes: scopes.filter(isKept) };
}

/**
 * Remembers each pattern's filters, so that a mark costs the learning of the patterns that it touches. A quick pass
 * also learns from a sample of a long list, and overlooks new marks of sibling patterns. An exact one follows at leisure.
 */
export class FilterCache {
  readonly #known = new Map<
    string,
    { own: string; neighbours: string; isExact: boolean; result: ReturnType<FilterSource> }
  >();

  source(pass: 'quick' | 'exact'): FilterSource {
    return (task) => {
      const { pattern, marks, scopes, preferred } = task;
      const own = JSON.stringify([
        { ...pattern.definition, patterns: pattern.isRecord },
        marksKey([...marks.positives, ...marks.negatives]),
        [scopes, [...preferred]].map((spans) => spans.map(placeKey).join()),
        [...(marks.listed ?? [])].map(([start, presumption]) => `${start.order} ${presumption}`).join(),
      ]);
      const neighbours = marksKey(task.neighbours);
      const known = this.#known.get(pattern.path);
      if (known?.own === own && (pass === 'quick' || (known.isExact && known.neighbours === neighbours)))
        return known.result;
      const seen = pass === 'quick' ? sampled(task) : task;
      const result = learnPattern(seen);
      this.#known.set(pattern.path, { own, neighbours, isExact: seen.scopes.length === scopes.length, result });
      return result;
    };
  }
}
