import { at, mean, memoised, spread } from '../base/collections.js';
import type { Admission } from '../filter/candidates.js';
import type { Cut } from '../filter/cut.js';
import type { Instance, Target } from '../filter/instance.js';
import { sameTextChain } from '../filter/search/text-index.js';
import { overlaps, type Span } from '../page/span.js';
import { textKey } from '../text/spaces.js';

const MOST_CELLS_COMPARED = 12;

/** A value, in the parent instance that it belongs to. */
export interface Cell extends Instance {
  scope: Span;
}

/** All that a pattern would give, if these were its instances. */
export interface Column {
  /** In page order. */
  cells: readonly Cell[];
  /** If it is one section of a list: the cells of the others. */
  rest?: readonly Cell[];
  /** Whether its texts are parts of longer ones. */
  isCut?: boolean;
}

/** What a search looks for. */
export interface ColumnQuery {
  target: Target;
  admits: Admission;
  /** The ways in which the old values were taken out of their texts. */
  cuts: readonly Cut[];
  /** The pattern's own `match` allows no other way. */
  isCutFixed: boolean;
}

export const isPage = (scopes: readonly Span[]): boolean => scopes.length === 1 && !at(scopes, 0).first.parent;

/** The same for a text and for each element that holds nothing else. */
export const cellKey = memoised(
  ({ first, last, text }: Instance): string =>
    `${first === last ? sameTextChain(first).at(-1)?.order : first.order} ${text}`,
);

export const columnKey = ({ cells }: Column): string => cells.map(cellKey).join('\n');

export const byFirstNode = (a: Span, b: Span): number => a.first.order - b.first.order;

export const areSameValues = (a: readonly Instance[], b: readonly Instance[]): boolean =>
  a.length === b.length && a.every(({ text }, index) => textKey(text) === textKey(at(b, index).text));

export const sampleOf = (cells: readonly Cell[]): readonly Cell[] => spread(cells, MOST_CELLS_COMPARED);

export const meanOf = (cells: readonly Cell[], measure: (cell: Cell) => number | boolean): number =>
  mean(sampleOf(cells).map(measure).map(Number));

/** The share of the spans that overlap one of the others. Both are in page order. */
export function shareOverlapping(spans: readonly Span[], others: readonly Span[]): number {
  let next = 0;
  const meets = (span: Span): boolean => {
    while (next < others.length - 1 && at(others, next).last.last < span.first.order) next++;
    return overlaps(span, at(others, next));
  };
  return others.length && spans.length && spans.filter(meets).length / spans.length;
}
