import { getOrAdd, groupBy, maxBy, minBy } from '../base/collections.js';
import { textKey } from '../page/text.js';
import type { PageNode } from '../page/tree.js';
import { isHidden } from '../page/visibility.js';
import { isStruck, readSpan } from './candidates.js';
import { compileCoreXPath, type Selector } from './core-xpath.js';
import { compileCut } from './cut.js';
import { compileTree } from './decision-tree.js';
import type { DataVoter, Filter, Rule, Target } from './filter.js';
import { type Instance, isBlank, lineFrom, type Span, spanOf } from './instance.js';
import { dataAt } from './structured-data.js';
import { occurrencesOf } from './text-index.js';
import { compileWindows } from './windows.js';

/** A candidate that at least one voter has chosen. */
export interface Nominee extends Instance {
  /** The voters that chose it, by their place in the filter. */
  voters: number[];
}

/** The nominees of one scope, while the voters speak. */
class Ballot {
  readonly nominees: Nominee[] = [];
  private readonly byNode = new Map<PageNode, Nominee[]>();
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
    const atNode = getOrAdd(this.byNode, first, () => []);
    const known = atNode.find((nominee) => nominee.text === text && !nominee.voters.includes(voter));
    if (known) {
      known.voters.push(voter);
      return;
    }
    const nominee = { first, last, isRun, text, voters: [voter] };
    atNode.push(nominee);
    this.nominees.push(nominee);
  }
}

type Speak = (ballot: Ballot) => void;

function compileRule(rule: Rule, index: number, filter: Filter, target: Target): Speak {
  const [selector, classify, cut] = [compileCoreXPath(rule.path), compileTree(rule.tree), compileCut(rule)];
  const windowsOn = compileWindows(rule.tree);
  return (ballot) => {
    const { first } = ballot.scope;
    const nodes = windowsOn && !first.parent ? selector(ballot.scope, windowsOn(first.page)) : ballot.select(selector);
    for (const node of nodes) {
      if (isBlank(node) || !classify(node, ballot.scope)) continue;
      if ((!filter.hidden && isHidden(node)) || (!filter.struck && isStruck(node))) continue;
      const span = rule.line ? lineFrom(node) : spanOf(node);
      if (span) for (const text of target.isRecord ? [''] : cut(ballot.read(span))) ballot.cast(index, span, text);
    }
  };
}

/** A stated value backs the nominee that shows it. If there is none, it nominates a place that does. */
function compileDataVoter(voter: DataVoter, index: number, filter: Filter, target: Target): Speak {
  const cut = compileCut(voter);
  // A typed property is about the page's subject. A `<meta>` or a title is there on an error page too.
  const standsUnshown = !target.many && voter.cut === undefined && !voter.data.startsWith('<');
  const isOnlyStated = filter.voters.every((other) => 'data' in other);
  return (ballot) => {
    const { page } = ballot.scope.first;
    const stated = dataAt(page, voter.data).flatMap(({ text, source }) => cut(text).map((text) => ({ text, source })));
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
  const speakers = [
    ...voters.flatMap(([index, voter]) => ('path' in voter ? compileRule(voter, index, filter, target) : [])),
    ...voters.flatMap(([index, voter]) => ('data' in voter ? compileDataVoter(voter, index, filter, target) : [])),
  ];
  return (scope) => {
    const ballot = new Ballot(scope, target);
    for (const speak of speakers) speak(ballot);
    return ballot.nominees.sort((a, b) => a.first.order - b.first.order);
  };
}
