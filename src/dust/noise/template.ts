import { z } from 'zod';
import { countBy, distinct, memoised } from '../../base/collections.js';
import { shorten } from '../../base/words.js';
import type { Page } from '../../page/tree.js';
import { type Block, blocksOf } from './content/blocks.js';

export const templateSchema = z.strictObject({
  pages: z.number().int().nonnegative(),
  repeated: z.array(z.strictObject({ text: z.string(), pages: z.number().int().positive() })),
});

/** What the pages of a site have in common. */
export type Template = z.infer<typeof templateSchema>;

const keyOf = (block: Block): string => shorten(block.text, 80);

export function learnTemplate(pages: readonly Page[]): Template {
  const counts = countBy(
    pages.flatMap((page) => distinct(blocksOf(page).map(keyOf))),
    (text) => text,
  );
  const repeated = [...counts].filter(([, count]) => count > 1).map(([text, count]) => ({ text, pages: count }));
  return { pages: pages.length, repeated };
}

const countsOf = memoised((template: Template) => new Map(template.repeated.map(({ text, pages }) => [text, pages])));

/** The share of the site's pages that hold the block. */
export function repetitionIn(template: Template, block: Block): number {
  return (countsOf(template).get(keyOf(block)) ?? 0) / template.pages;
}
