import { expect } from '@playwright/test';
import { learnWrapper } from '../../src/learner/learn.js';
import { selectAll } from '../../src/page/css.js';
import { parsePage } from '../../src/page/parse/parse.js';
import { dataOf } from '../../src/wrapper/data.js';
import type { PatternDefinition } from '../../src/wrapper/format.js';
import { parseLearned, stringifyLearned } from '../../src/wrapper/learned.js';
import { compileWrapper } from '../../src/wrapper/match.js';

export type Patterns = Record<string, PatternDefinition>;

/** Learns from pages named `a`, `b` and so on. The filters go through their file format, as in real use. */
export function learnFrom(html: string | string[], patterns: Patterns) {
  const pages = new Map([html].flat().map((source, i) => [`snapshots/${'abcdef'[i]}.html`, parsePage(source)]));
  const definition = { version: 1 as const, patterns };
  const learning = learnWrapper(definition, { pages, select: (name, css) => selectAll(pages.get(name)!.root, css) });
  const text = stringifyLearned(learning.learned);
  const wrapper = { definition, learned: parseLearned(text, 'filters.yaml') };
  const match = compileWrapper(wrapper);
  const extract = (source: string) => dataOf(match(parsePage(source)), wrapper).data;
  return { ...learning, pages, text, wrapper, match, extract };
}

/** The data of `other`, by a wrapper that was learned without a fault. */
export function extracted(html: string | string[], patterns: Patterns, other: string) {
  const { faults, extract } = learnFrom(html, patterns);
  expect(faults).toEqual([]);
  return extract(other);
}

export const one = (...value: string[]) => ({ examples: [{ value }] });
export const many = (...value: string[]) => ({ many: true, examples: [{ value }] });
export const all = (...value: string[]) => ({ many: true, examples: [{ value, all: true }] });
export const records = (patterns: Patterns) => ({ many: true, patterns });
export const each = <T>(items: T[], write: (item: T, index: number) => string) => items.map(write).join('');
export const jsonLd = (thing: object) => `<script type="application/ld+json">${JSON.stringify(thing)}</script>`;
