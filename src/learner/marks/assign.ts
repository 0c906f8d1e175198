import { at, getOrAdd, groupBy, minBy } from '../../base/collections.js';
import { covers, nodesOf, partsOf, type Span } from '../../page/span.js';
import type { PageNode } from '../../page/tree.js';
import type { Example, Mark, Place } from './marks.js';

const COSTS = {
  /** A parent instance that nothing else has marked. */
  newScope: 1,
  /** A value that is only a part of a text there. */
  part: 0.2,
  /** A step back up the page, or a second value for a pattern without `many`. */
  disorder: 4,
  /** For each instance from the top, so that ties go to the first. */
  distance: 1e-6,
};

/** Finds the parent instances, by their index, that a place lies in. A cell that spans rows lies in several. */
type ScopeFinder = (place: Span) => readonly number[];

export function scopeFinder(scopes: readonly Span[]): ScopeFinder {
  const byTopNode = new Map<PageNode, number[]>();
  for (const [index, scope] of scopes.entries()) {
    for (const node of partsOf(scope).flatMap(nodesOf)) getOrAdd(byTopNode, node, () => []).push(index);
  }
  return (place) => {
    for (let node: PageNode | undefined = place.first; node; node = node.parent) {
      const found = byTopNode.get(node);
      if (found) return found.filter((index) => partsOf(at(scopes, index)).some((part) => covers(part, place)));
    }
    return [];
  };
}

interface Step {
  mark: Mark;
  index: number;
  places: Place[];
  cost: number;
  previous: Step | undefined;
}

interface Assignment {
  scopes: readonly Span[];
  find: ScopeFinder;
  /** The instances that other marks have already picked out. */
  preferred: ReadonlySet<Span>;
  many: boolean;
}

/** The cheapest way to put one entry's marks into parent instances in page order (Viterbi). */
function assignList(marks: readonly Mark[], { scopes, find, preferred, many }: Assignment): Example[] {
  let steps: Step[] = [];
  for (const mark of marks) {
    const byScope = new Map<number, Place[]>();
    for (const place of mark.places) for (const index of find(place)) getOrAdd(byScope, index, () => []).push(place);
    if (!byScope.size) continue;
    const earlier = steps;
    const cheapest = minBy(earlier, ({ cost }) => cost);
    let [passed, inOrder]: [number, Step | undefined] = [0, undefined];
    steps = [...byScope]
      .sort(([a], [b]) => a - b)
      .map(([index, places]) => {
        for (; passed < earlier.length && at(earlier, passed).index < index; passed++) {
          if (!inOrder || at(earlier, passed).cost < inOrder.cost) inOrder = at(earlier, passed);
        }
        const entering = (preferred.has(at(scopes, index)) ? 0 : COSTS.newScope) + index * COSTS.distance;
        const same = many && earlier[passed]?.index === index ? earlier[passed] : undefined;
        const ways: [Step | undefined, number][] = [
          [cheapest, cheapest ? cheapest.cost + entering + COSTS.disorder : entering],
        ];
        if (inOrder) ways.push([inOrder, inOrder.cost + entering]);
        if (same) ways.push([same, same.cost]);
        const [previous, cost] = minBy(ways, ([, cost]) => cost) ?? at(ways, 0);
        return { mark, index, places, previous, cost: cost + (places.some(({ isWhole }) => isWhole) ? 0 : COSTS.part) };
      });
  }
  const examples: Example[] = [];
  for (let step = minBy(steps, ({ cost }) => cost); step; step = step.previous) {
    examples.push({ mark: step.mark, scope: at(scopes, step.index), places: step.places });
  }
  return examples.reverse();
}

/** Puts each mark into one parent instance. A mark that stands in none is left out. */
export function assignMarks(marks: readonly Mark[], assignment: Assignment): Example[] {
  return [...groupBy(marks, ({ entry }) => entry).values()].flatMap((list) => assignList(list, assignment));
}
