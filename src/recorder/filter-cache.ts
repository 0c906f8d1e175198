import type { Span } from '../filter/instance.js';
import type { FilterSource } from '../learner/learn.js';
import { learnPattern } from '../learner/learn-pattern.js';
import type { Mark } from '../learner/marks.js';

const placeKey = ({ first, last }: Span): string => `${first.page.html.length}:${first.order}-${last.order}`;
const marksKey = (marks: readonly Mark[]): string =>
  marks.map(({ value, places }) => `${value} ${places.map(placeKey)}`).join('\n');

/**
 * Remembers each pattern's filters, so that a mark costs the learning of the patterns that it touches. The marks of
 * the sibling patterns sway a filter only a little: a quick pass overlooks them, and an exact one follows at leisure.
 */
export class FilterCache {
  readonly #known = new Map<string, { own: string; neighbours: string; result: ReturnType<FilterSource> }>();

  source(pass: 'quick' | 'exact'): FilterSource {
    return (task) => {
      const { pattern, marks, scopes, preferred } = task;
      const own = JSON.stringify([
        { ...pattern.definition, patterns: pattern.isRecord },
        marksKey([...marks.positives, ...marks.negatives]),
        [scopes, [...preferred], marks.runs ?? []].map((spans) => spans.map(placeKey).join()),
      ]);
      const neighbours = marksKey(task.neighbours);
      const known = this.#known.get(pattern.path);
      if (known?.own === own && (pass === 'quick' || known.neighbours === neighbours)) return known.result;
      const result = learnPattern(task);
      this.#known.set(pattern.path, { own, neighbours, result });
      return result;
    };
  }
}
