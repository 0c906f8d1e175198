import { at, getOrAdd, groupBy, maxBy, minBy } from '../base/collections.js';
import { isOldPrice } from '../page/meaning/old-price.js';
import { dataAt } from '../page/meaning/structured-data.js';
import { type Span, spanOf } from '../page/span.js';
import { isBlank } from '../page/text-kinds.js';
import { contains } from '../page/tree.js';
import { textKey } from '../text/spaces.js';
import { Ballot, type Nominee, nomineeOf, type Reader } from './ballot.js';
import { bareNumberIn, isAdmitted, readSpan } from './candidates.js';
import { copiesIn } from './copies.js';
import { compileCoreXPath, type Window } from './core-xpath.js';
import { compileCut } from './cut.js';
import { compileTree } from './decision-tree.js';
import { OLD_PRICE } from './doubt/traits.js';
import { extentOf, unclipped } from './extent.js';
import type { DataVoter, Filter, Rule } from './filter.js';
import type { Target } from './instance.js';
import { compilePageSearch } from './search/page-search.js';
import { occurrencesOf } from './search/text-index.js';
import { compileWindows } from './search/windows.js';
import { isNumeric } from './shape.js';

/** A rule's choices in the whole scope, or in these windows of it. */
type Ask = (ballot: Ballot, windows?: readonly Window[]) => Nominee[];

function compileReader(rule: Rule, filter: Filter, target: Target): Reader {
  const cut = compileCut(rule);
  const isNumber = !filter.struck && !target.attribute && filter.shape !== undefined && isNumeric(filter.shape);
  const goesByClass = isNumber && filter.traits?.includes(OLD_PRICE) === false;
  const extent = { line: rule.line, until: rule.cut === undefined ? filter.until : undefined };
  const read = (span: Span): string => {
    const { first, last } = span;
    const hasMarkup = last.last - first.order > 1 && first.tag !== 'select';
    const text =
      isNumber && hasMarkup ? bareNumberIn(span, rule.cut === undefined, goesByClass) : readSpan(span, target);
    return (filter.unclipped && unclipped(text, first)) || text;
  };
  return (node) => {
    const span = isAdmitted(node, filter, target) && !(goesByClass && isOldPrice(node)) && extentOf(node, extent);
    if (!span) return [];
    return target.isRecord ? [nomineeOf(span, '')] : cut(read(span)).map((text) => nomineeOf(span, text));
  };
}

function compileRule(rule: Rule, reader: Reader): Ask {
  const [selector, classify, windowsOn] = [compileCoreXPath(rule.path), compileTree(rule.tree), compileWindows(rule)];
  return (ballot, given) => {
    const { scope } = ballot;
    const windows = given ?? (scope.first.parent ? undefined : windowsOn(scope.first.page));
    const chosen: Nominee[] = [];
    let latest: Nominee | undefined;
    for (const node of windows ? selector(scope, windows) : ballot.select(selector)) {
      if (isBlank(node) || !classify(node, scope)) continue;
      const nominees = ballot.read(node, reader);
      // Each text of a phrase leads to the whole phrase.
      if (latest?.isRun && nominees[0]?.first === latest.first) continue;
      for (latest of nominees) chosen.push(latest);
    }
    return chosen;
  };
}

/** A stated value backs the nominee that shows it. If there is none, it nominates a place that does. */
function compileDataVoter(voter: DataVoter, index: number, filter: Filter, target: Target): (ballot: Ballot) => void {
  const cut = compileCut(voter);
  // A typed property is about the page's subject. A `<meta>` or a title is there on an error page too.
  const standsUnshown = !target.many && voter.cut === undefined && !voter.data.startsWith('<');
  const isOnlyStated = filter.voters.every((other) => 'data' in other);
  return (ballot) => {
    const { page } = ballot.scope.first;
    const stated = dataAt(page, voter.data, target.many).flatMap(({ text, source }) =>
      cut(text).map((text) => ({ text, source })),
    );
    const showing = groupBy(ballot.nominees, ({ text }) => textKey(text));
    for (const { text, source } of target.many ? stated : stated.slice(0, 1)) {
      const shown = showing.get(textKey(text));
      if (shown) {
        const unbacked = shown.filter(({ voters }) => !voters.includes(index));
        maxBy(unbacked, ({ voters }) => voters.length)?.voters.push(index);
        continue;
      }
      if (isOnlyStated || target.attribute !== undefined) {
        ballot.cast(index, nomineeOf(spanOf(source), text));
        continue;
      }
      const place = minBy(occurrencesOf(page, text), ({ isWhole }) => Number(!isWhole));
      if (place) ballot.cast(index, nomineeOf(place.span, place.isWhole ? readSpan(place.span, target) : text));
      else if (standsUnshown) ballot.cast(index, nomineeOf(spanOf(source), text));
    }
  };
}

/** Lets every voter of a filter name its candidates in a scope. The result is in page order. */
export function compileNomination(filter: Filter, target: Target): (scope: Span) => Nominee[] {
  const voters = [...filter.voters.entries()];
  const readers = new Map<string, Reader>();
  const readerOf = (rule: Rule): Reader =>
    getOrAdd(readers, JSON.stringify([rule.line, rule.cut, rule.split]), () => compileReader(rule, filter, target));
  const rules = voters.flatMap(([index, voter]) =>
    'path' in voter ? { index, rule: voter, ask: compileRule(voter, readerOf(voter)) } : [],
  );
  const searchPage = compilePageSearch(
    rules.map(({ rule }) => rule),
    target,
  );
  const dataVoters = voters.flatMap(([index, voter]) =>
    'data' in voter ? compileDataVoter(voter, index, filter, target) : [],
  );
  return (scope) => {
    const ballot = new Ballot(scope);
    const onPage = scope.first.parent
      ? undefined
      : searchPage((place, windows) => at(rules, place).ask(ballot, windows));
    rules.forEach(({ index, ask }, place) => {
      for (const choice of onPage?.[place] ?? ask(ballot)) ballot.cast(index, choice);
    });
    ballot.tidy();
    for (const speak of dataVoters) speak(ballot);
    if (dataVoters.length) ballot.tidy();
    const { nominees } = ballot;
    const copies = target.many ? copiesIn(nominees.filter(({ voters: own }) => own.length * 2 >= voters.length)) : [];
    return copies.length ? nominees.filter((nominee) => !copies.some((box) => contains(box, nominee.first))) : nominees;
  };
}
