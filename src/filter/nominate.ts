import { at, getOrAdd, groupBy, maxBy, minBy } from '../base/collections.js';
import { isOldPrice } from '../page/meaning/old-price.js';
import { dataAt } from '../page/meaning/structured-data.js';
import { type Span, spanOf } from '../page/span.js';
import { isBlank } from '../page/text-kinds.js';
import { contains, type PageNode } from '../page/tree.js';
import { textKey } from '../text/spaces.js';
import { bareNumberIn, isAdmitted, readSpan } from './candidates.js';
import { copiesIn } from './copies.js';
import { compileCoreXPath, isFullPath, type Selector, type Window } from './core-xpath.js';
import { compileCut } from './cut.js';
import { compileTree } from './decision-tree.js';
import { OLD_PRICE } from './doubt/traits.js';
import { extentOf, unclipped } from './extent.js';
import type { DataVoter, Filter, Rule } from './filter.js';
import type { Instance, Target } from './instance.js';
import { compilePageSearch } from './search/page-search.js';
import { occurrencesOf } from './search/text-index.js';
import { compileWindows } from './search/windows.js';
import { isNumeric } from './shape.js';

/** A candidate that at least one voter has chosen. */
export interface Nominee extends Instance {
  /** The voters that chose it, by their place in the filter. */
  voters: number[];
}

/** The nominees of one scope, while the voters speak. */
class Ballot {
  readonly nominees: Nominee[] = [];
  private readonly byNode = new Map<PageNode, Map<string, Nominee[]>>();
  private readonly selections = new Map<Selector, PageNode[]>();
  private readonly texts = new Map<PageNode, string>();

  constructor(
    readonly scope: Span,
    private readonly target: Target,
  ) {}

  select(selector: Selector): PageNode[] {
    return getOrAdd(this.selections, selector, () => selector(this.scope));
  }

  read(span: Span): string {
    if (span.isRun) return readSpan(span, this.target);
    return getOrAdd(this.texts, span.first, () => readSpan(span, this.target));
  }

  cast(voter: number, { first, last, isRun }: Span, text: string): void {
    const atNode = getOrAdd(
      getOrAdd(this.byNode, first, () => new Map()),
      text,
      () => [] as Nominee[],
    );
    const known = atNode.find((nominee) => !nominee.voters.includes(voter));
    if (known) {
      known.voters.push(voter);
      return;
    }
    const nominee = { first, last, isRun, text, voters: [voter] };
    atNode.push(nominee);
    this.nominees.push(nominee);
  }
}

/** A rule's choices in the whole scope, or in these windows of it. */
type Ask = (ballot: Ballot, windows?: readonly Window[]) => Instance[];

function compileRule(rule: Rule, filter: Filter, target: Target): Ask {
  const [selector, classify, cut] = [compileCoreXPath(rule.path), compileTree(rule.tree), compileCut(rule)];
  const windowsOn = isFullPath(rule.path) ? undefined : compileWindows(rule.tree);
  const isNumber = !filter.struck && !target.attribute && filter.shape !== undefined && isNumeric(filter.shape);
  const goesByClass = isNumber && filter.traits?.includes(OLD_PRICE) === false;
  const extent = { line: rule.line, until: rule.cut === undefined ? filter.until : undefined };
  const read = (ballot: Ballot, span: Span): string => {
    const { first, last } = span;
    const hasMarkup = last.last - first.order > 1 && first.tag !== 'select';
    const text = isNumber && hasMarkup ? bareNumberIn(span, rule.cut === undefined, goesByClass) : ballot.read(span);
    return (filter.unclipped && unclipped(text, first)) || text;
  };
  return (ballot, given) => {
    const { scope } = ballot;
    const windows = given ?? (scope.first.parent ? undefined : windowsOn?.(scope.first.page));
    const chosen: Instance[] = [];
    for (const node of windows ? selector(scope, windows) : ballot.select(selector)) {
      if (isBlank(node) || !classify(node, scope) || !isAdmitted(node, filter, target)) continue;
      if (goesByClass && isOldPrice(node)) continue;
      const span = extentOf(node, extent);
      if (!span || (span.isRun && span.first === chosen.at(-1)?.first)) continue;
      for (const text of target.isRecord ? [''] : cut(read(ballot, span)))
        chosen.push({ first: span.first, last: span.last, isRun: span.isRun, text });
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
        ballot.cast(index, spanOf(source), text);
        continue;
      }
      const place = minBy(occurrencesOf(page, text), ({ isWhole }) => Number(!isWhole));
      if (place) ballot.cast(index, place.span, place.isWhole ? ballot.read(place.span) : text);
      else if (standsUnshown) ballot.cast(index, spanOf(source), text);
    }
  };
}

/** Lets every voter of a filter name its candidates in a scope. The result is in page order. */
export function compileNomination(filter: Filter, target: Target): (scope: Span) => Nominee[] {
  const voters = [...filter.voters.entries()];
  const rules = voters.flatMap(([index, voter]) =>
    'path' in voter ? { index, rule: voter, ask: compileRule(voter, filter, target) } : [],
  );
  const searchPage = compilePageSearch(
    rules.map(({ rule }) => rule),
    target,
  );
  const dataVoters = voters.flatMap(([index, voter]) =>
    'data' in voter ? compileDataVoter(voter, index, filter, target) : [],
  );
  return (scope) => {
    const ballot = new Ballot(scope, target);
    const onPage = scope.first.parent
      ? undefined
      : searchPage((place, windows) => at(rules, place).ask(ballot, windows));
    rules.forEach(({ index, ask }, place) => {
      for (const choice of onPage?.[place] ?? ask(ballot)) ballot.cast(index, choice, choice.text);
    });
    for (const speak of dataVoters) speak(ballot);
    const nominees = ballot.nominees.sort((a, b) => a.first.order - b.first.order);
    const copies = target.many ? copiesIn(nominees.filter(({ voters: own }) => own.length * 2 >= voters.length)) : [];
    return copies.length ? nominees.filter((nominee) => !copies.some((box) => contains(box, nominee.first))) : nominees;
  };
}
