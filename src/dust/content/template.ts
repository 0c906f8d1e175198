import { compareText, countBy, distinct, groupBy, mean, sum } from '../../base/collections.js';
import type { Page } from '../../page/tree.js';
import { type Judgement, judgeBlocks, keptBlocks } from './judge.js';
import { plainText } from './plain-text.js';
import { alignmentOf } from './site-evidence.js';
import type { Template } from './template-format.js';

/** What is rarer weighs next to nothing, and on a large sample it would fill the file. */
const LEAST_SHARE_OF_PAGES = 0.1;

type Place = Template['places'][number];

/** One page's use of a place. */
interface Filling {
  place: string;
  texts: string[];
  content: number;
}

function fillingsOf({ outline, chances }: Judgement): Filling[] {
  const aligned = outline.blocks.map((block) => {
    const [place, text] = alignmentOf(block);
    return { place, text, weight: block.size + 1, chance: chances[block.index] ?? 0 };
  });
  return [...groupBy(aligned, ({ place }) => place)].map(([place, blocks]) => ({
    place,
    texts: distinct(blocks.map(({ text }) => text)),
    content: sum(blocks.map(({ weight, chance }) => weight * chance)) / sum(blocks.map(({ weight }) => weight)),
  }));
}

function summary(place: string, fillings: readonly Filling[], leastPages: number): Place {
  const counts = countBy(
    fillings.flatMap(({ texts }) => texts),
    (text) => text,
  );
  const repeated = [...groupBy(counts, ([, pages]) => pages)]
    .filter(([pages]) => pages >= leastPages)
    .sort(([a], [b]) => b - a)
    .map(([pages, alike]) => ({ pages, texts: alike.map(([text]) => text).sort(compareText) }));
  const content = Number(mean(fillings.map((filling) => filling.content)).toFixed(2));
  return { place, pages: fillings.length, content, ...(repeated.length > 0 && { repeated }) };
}

/** Aligns the blocks of a site's pages, and keeps what several pages share. */
export function learnTemplate(pages: readonly Page[]): Template {
  // One page under two addresses would make its own content look repeated.
  const byContent = new Map<string, Filling[]>();
  for (const page of pages) {
    const judgement = judgeBlocks(page);
    byContent.set(plainText(keptBlocks(judgement)), fillingsOf(judgement));
  }
  const leastPages = Math.max(2, byContent.size * LEAST_SHARE_OF_PAGES);
  const places = [...groupBy([...byContent.values()].flat(), ({ place }) => place)]
    .filter(([, fillings]) => fillings.length >= leastPages)
    .map(([place, fillings]) => summary(place, fillings, leastPages));
  return { pages: byContent.size, places: places.sort((a, b) => b.pages - a.pages || compareText(a.place, b.place)) };
}
