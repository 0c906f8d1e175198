import { at, mean, spread } from '../../../base/collections.js';
import { allNodesIn, type Span } from '../../../page/span.js';
import { closest } from '../../../page/tree.js';
import { type Cell, type Column, columnsOf } from '../../../structure/columns.js';

export const textsOf = ({ cells }: Column): string[] => cells.flatMap((own) => own.map(({ text }) => text));

export const fillOf = ({ cells }: Column): number => mean(cells.map(({ length }) => Math.sign(length)));

export const firstCell = ({ cells }: Column): Cell => at(cells.find(({ length }) => length) ?? [], 0);

export const isHeaded = (column: Column): boolean => column.name?.source === 'header';

export const mostly = (column: Column, test: (text: string) => boolean): boolean =>
  mean(spread(textsOf(column), 9).map((text) => Number(test(text)))) > 0.6;

export const leadsSomewhere = ({ first, text }: Cell): boolean =>
  !/^(javascript:|data:|#)/i.test(text) && !text.startsWith(`${first.page.url}#`);

export const isWithin = (column: Column, test: (tag: string) => boolean): boolean =>
  closest(firstCell(column).first, ({ tag }) => test(tag)) !== undefined;

/** Whether the column lies in such an element, or holds one. */
export function isMarkedAs(column: Column, test: (tag: string) => boolean): boolean {
  return isWithin(column, test) || allNodesIn(firstCell(column)).some(({ tag }) => test(tag));
}

/** The columns of records. Like elements that give each column one value a record are its layout, and no list. */
export function ownColumnsOf(records: readonly Span[]): Column[] {
  const all = columnsOf(records);
  const isLayout = (list: Column): boolean => {
    const inner = all.filter((column) => column.list === list);
    return !list.list && inner.every(({ kind, cells }) => kind !== 'list' && cells.every(({ length }) => length < 2));
  };
  const layout = new Set<Column | undefined>(all.filter((column) => column.kind === 'list' && isLayout(column)));
  return all.map((column) => (layout.has(column.list) ? { ...column, list: undefined } : column));
}
