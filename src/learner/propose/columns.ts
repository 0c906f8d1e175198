import { at, mean, spread } from '../../base/collections.js';
import { closest } from '../../page/tree.js';
import type { Cell, Column } from '../../structure/columns.js';

export const textsOf = ({ cells }: Column): string[] => cells.flatMap((own) => own.map(({ text }) => text));

export const fillOf = ({ cells }: Column): number => mean(cells.map(({ length }) => Math.sign(length)));

export const firstCell = ({ cells }: Column): Cell => at(cells.find(({ length }) => length) ?? [], 0);

export const isHeaded = (column: Column): boolean =>
  column.name?.source === 'header' || firstCell(column).first.page.isJson;

export const mostly = (column: Column, test: (text: string) => boolean): boolean =>
  mean(spread(textsOf(column), 9).map((text) => Number(test(text)))) > 0.6;

export const isWithin = (column: Column, test: (tag: string) => boolean): boolean =>
  closest(firstCell(column).first, ({ tag }) => test(tag)) !== undefined;
