import * as z from 'zod';
import { compareText, countBy, distinct, groupBy } from '../../base/collections.js';
import type { Page } from '../../page/tree.js';
import { judgeBlocks } from './content/judge.js';
import { plainText } from './content/plain-text.js';
import { alignmentOf } from './content/site-evidence.js';

/** Rarer blocks weigh next to nothing, and on a large sample they would fill the file. */
const LEAST_SHARE_OF_PAGES = 0.1;

export const templateSchema = z.strictObject({
  pages: z.number().int().nonnegative(),
  repeated: z.array(
    z.strictObject({ place: z.string(), pages: z.number().int().positive(), texts: z.array(z.string()) }),
  ),
});

/** What a site repeats: of its `pages` different pages, so many have these `texts` in this `place`. */
export type Template = z.infer<typeof templateSchema>;

/** Aligns the blocks of a site's pages, and keeps those that several pages share. */
export function learnTemplate(pages: readonly Page[]): Template {
  // One page under two addresses would make its own content look repeated.
  const byContent = new Map<string, string[]>();
  for (const page of pages) {
    const { outline, kept } = judgeBlocks(page);
    const content = plainText(outline.blocks.filter((_, block) => kept[block]));
    byContent.set(content, distinct(outline.blocks.map((block) => alignmentOf(block).join('\n'))));
  }
  const least = Math.max(2, byContent.size * LEAST_SHARE_OF_PAGES);
  const shared = [...countBy([...byContent.values()].flat(), (alignment) => alignment)].flatMap(
    ([alignment, count]) => {
      const [place = '', text = ''] = alignment.split('\n');
      return count >= least ? { place, text, count } : [];
    },
  );
  const repeated = [...groupBy(shared, ({ place }) => place)].flatMap(([place, inPlace]) =>
    [...groupBy(inPlace, ({ count }) => count)].map(([count, alike]) => ({
      place,
      pages: count,
      texts: alike.map(({ text }) => text).sort(compareText),
    })),
  );
  return {
    pages: byContent.size,
    repeated: repeated.sort((a, b) => b.pages - a.pages || compareText(a.place, b.place)),
  };
}
