import { at, countBy, distinct, groupBy, maxBy } from '../base/collections.js';
import { isStruck, keyOf } from '../filter/candidates.js';
import { isSetAsLabel, neighbourText } from '../filter/context.js';
import type { Filter } from '../filter/filter.js';
import { HAS_WORD, shapeOf } from '../filter/shape.js';
import { isTaken } from '../filter/tally.js';
import { compileFilters } from '../filter/vote.js';
import { textKey, textOf } from '../page/text.js';
import type { PageNode } from '../page/tree.js';
import { isHidden } from '../page/visibility.js';
import { clusterByShape, shapeOfInstance } from './cluster.js';
import { echoesName } from './costs.js';
import { proposeDataVoters } from './data-voters.js';
import type { Lesson } from './lesson.js';
import type { Placed } from './marks.js';
import { isLine, nodesFor, readingsOf } from './readings.js';
import { proposeRules } from './rules.js';
import { kindOf, spread } from './signature.js';
import { chooseVoters } from './voters.js';

const MOST_VOTERS = 7;
const DATA_VOTER_WEIGHT = 1.2;
const MOST_EXAMPLES_PARTED = 4;
const PAGING = /^(next|older|more|weiter|nächste|suivant|siguiente|próxim|volgende|次|下一)/;
const TEXTS_BESIDE = 2;
const LONGEST_TEXT_BESIDE = 60;
const MOST_EXAMPLES_BESIDE = 3;
const MOST_SCOPES_SHAPED = 50;
/** An unmarked value with more of the vote than this widens the shape. */
const SURE_SHARE = 0.7;

/** The texts on either side of the examples. When a value is missing, a rule of context would take one of them. */
function textsBeside(cluster: readonly Placed[], { pattern, marks }: Lesson): string[] {
  const beside = spread(cluster, MOST_EXAMPLES_BESIDE).flatMap(({ place, scope }) =>
    ([-1, 1] as const).flatMap((direction) => {
      const texts: PageNode[] = [];
      let node: PageNode | undefined = direction < 0 ? place.first : place.last;
      while (node && texts.length < TEXTS_BESIDE) {
        const text = neighbourText(node, scope, direction);
        // In a list or a record, the neighbours are values too, unless they are labels.
        if (text && ((!pattern.many && !scope.first.parent) || (isSetAsLabel(text) && text.data.trim().endsWith(':'))))
          texts.push(text);
        else break;
        node = text;
      }
      return texts.map((text) => textOf(text, true));
    }),
  );
  const values = new Set(marks.positives.map(({ value }) => textKey(value)));
  return distinct(beside).filter((text) => text.length <= LONGEST_TEXT_BESIDE && !values.has(textKey(text)));
}

/** The key that every example has. A link's text is one only if it says what the link is for. */
function sharedKey(cluster: readonly Placed[], { pattern }: Lesson): string | undefined {
  const [key, other] = distinct(cluster.map(({ place, scope }) => keyOf(place.first, scope, pattern) ?? ''));
  const isTelling =
    key && other === undefined && !pattern.many && (!pattern.attribute || echoesName(key, pattern) || PAGING.test(key));
  return isTelling ? key : undefined;
}

function withGuards(filter: Filter, cluster: readonly Placed[], lesson: Lesson): Filter {
  const { pattern, scopes } = lesson;
  if (pattern.isRecord) return filter;
  const values = cluster.map(({ mark }) => mark.value);
  const isWord = (text: string): boolean => HAS_WORD.test(text);
  const elect = compileFilters([{ ...filter, shape: shapeOf(values) }], pattern);
  const sure = spread(scopes, MOST_SCOPES_SHAPED).flatMap((scope) =>
    elect(scope).filter((tally) => isTaken(tally) && tally.share > SURE_SHARE),
  );
  const never = pattern.attribute ? [] : textsBeside(cluster, lesson);
  const shape = values.every(isWord) ? shapeOf([...values, ...sure.map(({ text }) => text).filter(isWord)]) : undefined;
  return { ...filter, shape, key: sharedKey(cluster, lesson), never: never.length ? never : undefined };
}

function learnFilter(cluster: readonly Placed[], lesson: Lesson, isThorough: boolean): Filter[] {
  const admits = {
    hidden: cluster.some(({ place }) => isHidden(place.first)) || undefined,
    struck: cluster.some(({ place }) => isStruck(place.first)) || undefined,
  };
  const readings = readingsOf(cluster, lesson);
  const propose = (atAnyCost: boolean): ReturnType<typeof proposeRules> =>
    readings.flatMap((reading) => proposeRules(reading, admits, lesson, atAnyCost));
  const cheap = isThorough ? [] : propose(false);
  const proposals = cheap.length ? cheap : propose(true);
  if (!proposals.length) {
    // No one rule reads them all, as when each needs a cut of its own.
    const half = Math.ceil(cluster.length / 2);
    return cluster.length > 1 && (!readings.length || cluster.length <= MOST_EXAMPLES_PARTED)
      ? [cluster.slice(0, half), cluster.slice(half)].flatMap((part) => learnFilter(part, lesson, isThorough))
      : [];
  }
  const stated = isThorough
    ? []
    : proposeDataVoters(
        cluster.map(({ mark }) => mark),
        lesson,
      );
  const voters = [
    ...stated.map((voter) => ({ ...voter, weight: DATA_VOTER_WEIGHT })),
    ...chooseVoters(proposals, isThorough ? 1 : MOST_VOTERS - stated.length),
  ];
  const run = (lesson.pattern.isRecord && at(cluster, 0).place.isRun) || undefined;
  return [withGuards({ voters, run, ...admits }, cluster, lesson)];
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
    ...(stated.length ? [{ voters: stated.map((voter) => ({ ...voter, weight: 1 })) }] : []),
  ];
}
