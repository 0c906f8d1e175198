import { at, distinct, mean, minBy } from '../../base/collections.js';
import { chainTo, compileCoreXPath, stepOf } from '../../filter/core-xpath.js';
import { splitFeature } from '../../filter/features/features.js';
import { tagSet } from '../../page/tags.js';
import type { Candidate, Reading } from '../marks/readings.js';
import type { Test } from './evidence.js';
import { BUDGET, type Grown, Id3 } from './id3.js';
import type { Sample } from './training-set.js';

/** The paper knows no context: its features are those of the blocks on the path, and of the text. */
const PAPER_PROPERTIES = tagSet('class id style protocol text colour weight size struck');

/** The paper's CoreXPath: the steps that all the examples share, with `*` or `//` where they differ. */
function generalisePath(positives: readonly Candidate[], line: boolean): string {
  const paths = positives.map(({ node, scope }) =>
    chainTo(node, scope).map((link) => (line && link === node ? 'node()' : stepOf(link))),
  );
  const shortest = minBy(paths, (path) => path.length) ?? [];
  const stepAt = (index: number): string =>
    paths.every((path) => path.at(index) === shortest.at(index)) ? (shortest.at(index) as string) : '*';
  if (paths.every((path) => path.length === shortest.length))
    return ['.', ...shortest.map((_, index) => stepAt(index))].join('/');
  const tail = [stepAt(-1)];
  while (tail.length < shortest.length && stepAt(-tail.length - 1) !== '*') tail.unshift(stepAt(-tail.length - 1));
  const head: string[] = [];
  while (head.length + tail.length < shortest.length && stepAt(head.length) !== '*') head.push(stepAt(head.length));
  return `${['.', ...head].join('/')}//${tail.join('/')}`;
}

function isPaperFeature({ feature }: Test): boolean {
  const { relation = '', property } = splitFeature(feature);
  return !/^(previous|next|inner)$/.test(relation) && (PAPER_PROPERTIES.has(property) || /^(@|is-)/.test(property));
}

/** The paper's rule: the examples' full path, and a tree for the nodes on it. Presumed instances may lie off that path. */
export function growPaperRule(
  { positives, line }: Reading,
  samples: readonly Sample[],
  indexes: readonly number[],
  tests: readonly Test[],
): { path: string; grown: Grown; shareMissed: number } {
  const path = generalisePath(positives, line);
  const onPath = new Set(distinct(samples.map(({ scope }) => scope)).flatMap((scope) => compileCoreXPath(path)(scope)));
  const grown = new Id3(samples, tests.filter(isPaperFeature)).grow(
    indexes.filter((index) => onPath.has(at(samples, index).node)),
    BUDGET,
  );
  return {
    path,
    grown,
    shareMissed: mean(samples.filter(({ isPositive }) => isPositive).map(({ node }) => Number(!onPath.has(node)))),
  };
}
