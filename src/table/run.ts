import type { ValueType } from '../text/value-types.js';

export interface PageWarning {
  code: string;
  pattern: string;
  path?: string;
  candidate?: string;
  message: string;
}

/** What `extract` or `crawl` writes for a page that it could read. */
export interface PageLine {
  source: string;
  url?: string | null;
  data: unknown;
  warnings?: readonly PageWarning[];
  params?: Readonly<Record<string, string>>;
  /** Only a crawl's lines have these. */
  wrapper?: string;
  referrer?: string | null;
  fetchedAt?: string;
}

export type Line = PageLine | { source: string; error: { code: string; message: string } };

/** As much of a pattern's definition as gives its data a shape. */
export interface PatternShape {
  many?: boolean;
  type?: ValueType;
  attribute?: string;
  patterns?: Record<string, PatternShape>;
}

/**
 * `start`: a starting page or an entry of a sitemap, in the site's order. `alias`: an address that has no line of its
 * own, and the `source` of the line that stands for it. Compare addresses by `parseAddress(…).url`.
 */
export type AddressLine = ({ start: string } | { alias: string; source: string }) & {
  wrapper: string;
  params?: Record<string, string>;
};

/** Items that may be on disk, so that each is read again when it is needed. An array is one too. It may have gaps. */
export interface LazyList<Item> {
  readonly length: number;
  at(index: number): Item | undefined;
}

/** The output of one `extract` or `crawl`, with what a crawl records beside it. */
export interface Run {
  lines: LazyList<Line>;
  addresses?: LazyList<AddressLine>;
  wrappers?: Record<string, { patterns: Record<string, PatternShape>; follow: Record<string, string> }>;
  /** Why the crawl is not complete. */
  gaps?: readonly string[];
}

export function* itemsOf<Item>(list: LazyList<Item> = []): Generator<Item> {
  for (let index = 0; index < list.length; index++) {
    const item = list.at(index);
    if (item !== undefined) yield item;
  }
}
