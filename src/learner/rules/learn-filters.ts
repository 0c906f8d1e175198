import { at, countBy, distinct, groupBy, maxBy } from '../../base/collections.js';
import { admissionOf } from '../../filter/candidates.js';
import type { Filter } from '../../filter/filter.js';
import type { PageNode } from '../../page/tree.js';
import { kindOf } from '../../structure/kinds.js';
import type { Lesson } from '../lesson.js';
import type { Placed } from '../marks/marks.js';
import { isLine, nodesFor, readingsOf } from '../marks/readings.js';
import { extentOfExamples } from '../marks/text-places.js';
import { MOST_EXAMPLES_READ } from '../samples.js';
import { clusterByShape, shapeOfInstance } from './cluster.js';
import { proposeDataVoters } from './data-voters.js';
import { withProfile } from './profile.js';
import { proposeRules } from './rules.js';
import { chooseVoters } from './voters.js';

const MOST_VOTERS = 7;

function learnFilter(cluster: readonly Placed[], lesson: Lesson, isThorough: boolean): Filter[] {
  const admits = admissionOf(
    cluster.map(({ place }) => place.first),
    lesson.pattern,
  );
  const readings = readingsOf(cluster, lesson);
  const propose = (atAnyCost: boolean): ReturnType<typeof proposeRules> =>
    readings.flatMap((reading) => proposeRules(reading, admits, lesson, atAnyCost));
  const cheap = isThorough ? [] : propose(false);
  const proposals = cheap.length ? cheap : propose(true);
  if (!proposals.length) {
    // No one rule reads them all, as when each needs a cut of its own.
    const half = Math.ceil(cluster.length / 2);
    return cluster.length > 1 && (!readings.length || cluster.length <= MOST_EXAMPLES_READ)
      ? [cluster.slice(0, half), cluster.slice(half)].flatMap((part) => learnFilter(part, lesson, isThorough))
      : [];
  }
  const stated = isThorough
    ? []
    : proposeDataVoters(
        cluster.map(({ mark }) => mark),
        lesson,
      );
  const voters = [...stated, ...chooseVoters(proposals, isThorough ? 1 : MOST_VOTERS - stated.length)];
  const run = (lesson.pattern.isRecord && at(cluster, 0).place.isRun) || undefined;
  return [withProfile({ voters, run, ...admits, ...extentOfExamples(cluster, lesson.examples) }, cluster, lesson)];
}

/** A filter for each cluster of examples. With `isThorough` each has one voter, which fits the marks at any cost. */
export function learnFilters(lesson: Lesson, isThorough: boolean): Filter[] {
  const { pattern, examples, marks } = lesson;
  // A value fills a chain of elements, and the one that most examples have in common is the instance.
  const kinds = countBy(
    examples.flatMap((example) => distinct(nodesFor(example, pattern).map(kindOf))),
    (kind) => kind,
  );
  const nodeOf = (example: Placed): PageNode =>
    maxBy(nodesFor(example, pattern), (node) => kinds.get(kindOf(node)) ?? 0) as PageNode;
  const formOf = (example: Placed): string => {
    const node = nodeOf(example);
    return `${isLine(example, pattern) || (node.isText && 'text')} ${example.place.isRun} ${node === example.scope.first}`;
  };
  const clusters = [...groupBy(examples, formOf).values()].flatMap((kind) =>
    clusterByShape(kind, (example) => shapeOfInstance(nodeOf(example), example.scope)),
  );
  const onlyStated = marks.positives.filter(({ places }) => !places.length);
  const stated = onlyStated.length ? proposeDataVoters(onlyStated, lesson) : [];
  return [
    ...clusters.flatMap((cluster) => learnFilter(cluster, lesson, isThorough)),
    ...(stated.length ? [{ voters: stated }] : []),
  ];
}
