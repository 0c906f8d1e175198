import { at, distinct, groupBy } from '../../base/collections.js';
import { traitsOf } from '../../filter/doubt/traits.js';
import { siteOf } from '../../filter/features/attributes.js';
import type { Filter } from '../../filter/filter.js';
import { sameTextChain } from '../../filter/search/text-index.js';
import { shapeOf } from '../../filter/shape.js';
import { isTaken } from '../../filter/tally.js';
import { compileFilters, type Election } from '../../filter/vote.js';
import { captionOf, factOf, headerOf, keyOf } from '../../page/meaning/keys.js';
import { asLabel, isSetAsLabel, labelsHeldBy } from '../../page/meaning/labels.js';
import { neighbourText } from '../../page/meaning/neighbours.js';
import type { Span } from '../../page/span.js';
import { textOf } from '../../page/text.js';
import { childElements, type ElementNode, type PageNode } from '../../page/tree.js';
import { startsWithPhrase } from '../../text/phrases.js';
import { textKey } from '../../text/spaces.js';
import { HAS_WORD } from '../../text/words.js';
import { isDoubtful } from '../../wrapper/doubts.js';
import type { Lesson } from '../lesson.js';
import type { Placed } from '../marks/marks.js';
import { someExamples, someRecords } from '../samples.js';
import { echoesName } from './costs.js';

const TEXTS_BESIDE = 2;
const LONGEST_TEXT_BESIDE = 60;

/** The texts on either side of the examples. When a value is missing, a rule of context would take one of them. */
function textsBeside(cluster: readonly Placed[], { pattern, marks }: Lesson): string[] {
  const beside = someExamples(cluster).flatMap(({ place, scope }) =>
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

/** What all the examples of a single value have, if they agree. */
function shared(
  cluster: readonly Placed[],
  read: (node: PageNode, scope: Span) => string | undefined,
): string | undefined {
  const values = distinct(cluster.map(({ place, scope }) => read(place.first, scope)));
  return values.length === 1 ? values[0] || undefined : undefined;
}

/** In a list of records, a label that no other record has is data. */
function isTemplate(label: string, cluster: readonly Placed[], { scopes }: Lesson): boolean {
  const { scope: own } = at(cluster, 0);
  const isInOther = (scope: Span): boolean => scope !== own && labelsHeldBy(scope.first).includes(label);
  return cluster.length > 1 || !own.first.parent || someRecords(scopes).some(isInOther);
}

/** The label of the examples' row, unless it is data. */
function factIn(cluster: readonly Placed[], lesson: Lesson): string | undefined {
  return shared(cluster, (node, scope) => {
    const fact = factOf(node, scope);
    if (!fact || echoesName(fact.label, lesson.pattern)) return fact?.label;
    return isTemplate(fact.label, cluster, lesson) && !fact.mayBeData ? fact.label : undefined;
  });
}

/** A link's text or site, and the text after a value, count only if they say what the value is. */
function labelsOf(cluster: readonly Placed[], lesson: Lesson): Pick<Filter, 'key' | 'caption' | 'site'> {
  const { pattern } = lesson;
  if (pattern.many) return {};
  const telling = (text: string | undefined): string | undefined =>
    text && echoesName(text, pattern) ? text : undefined;
  const key = shared(cluster, (node, scope) => keyOf(node, scope, pattern));
  if (pattern.attribute)
    return key && (telling(key) || startsWithPhrase(key, 'next', 'more'))
      ? { key }
      : { site: telling(shared(cluster, siteOf)) };
  const isData = lesson.neighbours.some(({ value }) => asLabel(value) === key);
  const label = (isData ? undefined : key) ?? factIn(cluster, lesson);
  return label ? { key: label } : { caption: telling(shared(cluster, captionOf)) };
}

function otherColumns(cluster: readonly Placed[]): string[] | undefined {
  const own = distinct(cluster.flatMap(({ place, scope }) => headerOf(place.first, scope) ?? []));
  const labelsIn = (cells: readonly ElementNode[]): string[] => distinct(cells.map((cell) => asLabel(textOf(cell))));
  const taken = labelsIn(own);
  const others = labelsIn(own.flatMap(({ parent }) => (parent ? childElements(parent) : []))).filter(
    (label) => /\p{L}/u.test(label) && !taken.includes(label),
  );
  return others.length ? others : undefined;
}

/** The traits of every element that a voter takes for an example. */
function traitsIn(cluster: readonly Placed[], elect: Election): string[] {
  const traits = [...groupBy(cluster, ({ scope }) => scope)].flatMap(([scope, examples]) => {
    const places = new Set(examples.flatMap(({ place }) => [place.first, ...sameTextChain(place.first)]));
    const values = new Set(examples.map(({ mark }) => textKey(mark.value)));
    return elect(scope).flatMap((tally) => {
      const { first, text } = tally;
      if (!places.has(first) && !(text && values.has(textKey(text)))) return [];
      const traits = traitsOf(tally, scope);
      // A menu of choices shows a value whether or not it is the chosen one.
      return traits.inMargin && !places.has(first) ? [] : Object.values(traits).flatMap((trait) => trait || []);
    });
  });
  return distinct(traits);
}

/** Adds what the examples were like, which later values are weighed against. */
export function withProfile(filter: Filter, cluster: readonly Placed[], lesson: Lesson): Filter {
  const { pattern, scopes } = lesson;
  const elect = compileFilters([filter], pattern);
  const traits = traitsIn(cluster, elect);
  if (pattern.isRecord) return { ...filter, traits };
  const values = cluster.map(({ mark }) => mark.value);
  const isWord = (text: string): boolean => HAS_WORD.test(text);
  // The unmarked items of a list may be strays, and must not vouch for themselves.
  const others = pattern.many ? [] : someRecords(scopes).flatMap((scope) => elect(scope));
  const sure = others.filter((tally) => isTaken(tally) && !isDoubtful(tally));
  const never = pattern.attribute ? [] : textsBeside(cluster, lesson);
  const shape = values.every(isWord) ? shapeOf([...values, ...sure.map(({ text }) => text).filter(isWord)]) : undefined;
  return {
    ...filter,
    shape,
    ...labelsOf(cluster, lesson),
    otherColumns: otherColumns(cluster),
    never: never.length ? never : undefined,
    traits,
  };
}
