import { at, getOrAdd, groupBy } from '../base/collections.js';
import type { Span } from '../page/span.js';
import type { PageNode } from '../page/tree.js';
import type { Selector } from './core-xpath.js';
import type { Instance } from './instance.js';

/** A candidate that voters may choose. */
export interface Nominee extends Instance {
  /** The voters that chose it, by their place in the filter. */
  voters: number[];
}

export function nomineeOf({ first, last, isRun }: Span, text: string): Nominee {
  return { first, last, isRun, text, voters: [] };
}

/** What a node gives to a rule that has chosen it. */
export type Reader = (node: PageNode) => readonly Nominee[];

/** Rules that read differently may arrive at the same text of the same node. A text that stands there twice counts twice. */
function withTwinsJoined(nominees: readonly Nominee[]): Nominee[] {
  for (const twins of groupBy(nominees, ({ first, text }) => `${first.order} ${text}`).values()) {
    const votes = twins.flatMap(({ voters }) => voters.splice(0)).sort((a, b) => a - b);
    let turn = 0;
    for (const [index, voter] of votes.entries()) {
      turn = voter === votes[index - 1] ? turn + 1 : 0;
      at(twins, turn).voters.push(voter);
    }
  }
  return nominees.filter(({ voters }) => voters.length);
}

/** The nominees of one scope, while the voters speak. Most choose the same nodes, so each is found and read once. */
export class Ballot {
  nominees: Nominee[] = [];
  private readonly selections = new Map<Selector, PageNode[]>();
  private readonly readings = new Map<PageNode, { reader: Reader; nominees: readonly Nominee[] }>();

  constructor(readonly scope: Span) {}

  select(selector: Selector): PageNode[] {
    return getOrAdd(this.selections, selector, () => selector(this.scope));
  }

  read(node: PageNode, reader: Reader): readonly Nominee[] {
    const known = this.readings.get(node);
    if (known?.reader === reader) return known.nominees;
    const nominees = reader(node);
    this.readings.set(node, { reader, nominees });
    return nominees;
  }

  cast(voter: number, nominee: Nominee): void {
    if (nominee.voters.push(voter) === 1) this.nominees.push(nominee);
  }

  /** Puts the nominees in page order, each once. */
  tidy(): void {
    if (this.nominees.length < 2) return;
    const sorted = this.nominees.sort((a, b) => a.first.order - b.first.order);
    if (sorted.some(({ first }, index) => index > 0 && first === sorted[index - 1]?.first))
      this.nominees = withTwinsJoined(sorted);
  }
}
