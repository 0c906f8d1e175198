import { sum } from '../../base/collections.js';
import { tagSet } from '../../page/tags.js';
import { headlineOf } from './headline.js';
import { inherit, type Outline, type OutlineBlock, PROSE_WORDS, type Region, type Span, totals } from './outline.js';
import { roleSet } from './roles.js';
import { isUnseen } from './unseen.js';

/** A region called `ad` or `cookie` that is larger than this is a wrapper, or a text about ads or cookies. */
const MOST_NOTICE = { words: 60, shareOfContent: 0.3 };
/** Comments are noise on a page this unlikely to be a forum, after an article of this many likely words. */
const MOST_FORUM_CHANCE = 0.2;
const LEAST_ARTICLE_WORDS = 30;
/** When more of the content than this is hidden, the page is waiting for a script to show it. */
const MOST_HIDDEN_SHARE = 0.3;
const LEAST_COPIED_WORDS = 25;
/** Headings and code that are not this unlikely stay with the text beside them. The training labels often omit them. */
const LEAST_COMPANION_CHANCE = 0.05;
const LEAST_SURE_CHANCE = 0.8;
const MOSTLY = 0.5;

const STRUCTURE = roleSet('table', 'list', 'code');
const ITEM_TAGS = tagSet('caption dd dt li td th');
const NOTICE = roleSet('advertisement', 'consent');
const COMMENTS = roleSet('comments');
const PANEL = roleSet('panel');

const wordsOf = (blocks: readonly OutlineBlock[]): number => sum(blocks.map(({ size }) => size));

export interface Choice {
  kept: boolean[];
  /** A block this likely is kept, and a less likely one removed, unless a rule says otherwise. */
  bar: number;
}

/** The blocks to keep, from the chance that each is content and that the page is a forum. */
export function chooseBlocks(
  outline: Outline,
  modelled: readonly number[],
  forum: number,
  repetition: readonly number[] = [],
): Choice {
  const { blocks } = outline;
  const isRuledOut = ruledOut(outline, modelled, forum);
  const chances = blocks.map(({ home, index }) => (isRuledOut(home) ? 0 : (modelled[index] ?? 0)));
  const bar = bestBar(blocks, chances);
  const kept = chances.map((chance) => chance > 0 && chance >= bar);
  keepInterior(
    blocks.filter(({ index }) => (repetition[index] ?? 0) < MOSTLY),
    chances,
    kept,
  );
  keepCompanions(blocks, chances, kept);
  const chosen = (): OutlineBlock[] => blocks.filter(({ index }) => kept[index]);
  for (const { index } of strayHidden(outline, chosen())) kept[index] = false;
  for (const { index } of secondCopies(chosen())) kept[index] = false;
  return { kept, bar };
}

/**
 * A short paragraph, a list or a table between two sure paragraphs is part of their text, unless it is named otherwise.
 * So is a list or a table without links that goes on where they end.
 */
function keepInterior(blocks: readonly OutlineBlock[], chances: readonly number[], kept: boolean[]): void {
  const texts = new Map<Region | undefined, Span>();
  for (const { home, size, index } of blocks) {
    if (size >= PROSE_WORDS && (chances[index] ?? 0) > LEAST_SURE_CHANCE)
      texts.set(home.parent, { from: texts.get(home.parent)?.from ?? index, to: index });
  }
  for (const { home, element, linkShare, index } of blocks) {
    if (kept[index] || linkShare >= MOSTLY || (chances[index] ?? 0) < LEAST_COMPANION_CHANCE) continue;
    let part = home;
    const isPlain = (): boolean => (part.roles & ~STRUCTURE) === 0;
    const isItem = ITEM_TAGS.has(element.tag);
    if (isItem) while (part.parent && isPlain() && !texts.has(part.parent)) part = part.parent;
    const text = texts.get(part.parent);
    if (!text || index < text.from || !isPlain()) continue;
    kept[index] = index < text.to ? element.tag !== 'div' : isItem && !linkShare && Boolean(kept[index - 1]);
  }
}

function keepCompanions(blocks: readonly OutlineBlock[], chances: readonly number[], kept: boolean[]): void {
  const isLikely = (index: number): boolean => (chances[index] ?? 0) >= LEAST_COMPANION_CHANCE;
  for (let from = 0, to = 0; from < blocks.length; from = ++to) {
    while (blocks[to]?.isVerbatim) to++;
    const [before, after] = [kept[from - 1], kept[to]];
    for (let index = from; index < to; index++) {
      const isIntroduced = before && blocks[from - 1]?.text.endsWith(':');
      kept[index] ||= Boolean(
        chances[index] && (isIntroduced || (isLikely(index) ? before || after : before && after)),
      );
    }
  }
  for (const { heading, index } of blocks.toReversed())
    kept[index] ||= Boolean(heading > 1 && isLikely(index) && kept[index + 1]);
}

/**
 * Two kinds of noise that the training pages seldom hold, and that say what they are: ads, since pages are mostly
 * saved before those load, and the comments under an article.
 */
function ruledOut(outline: Outline, chances: readonly number[], forum: number): (region: Region) => boolean {
  const { blocks, keywordsOf, whole } = outline;
  const contentIn = totals(blocks, ({ size, index }) => size * (chances[index] ?? 0));
  const mostNoticeWords = Math.min(MOST_NOTICE.words, contentIn(whole) * MOST_NOTICE.shareOfContent);
  const headline = headlineOf(outline)?.index ?? 0;
  const isNotice = (region: Region): boolean => (region.roles & NOTICE) !== 0 && keywordsOf(region) <= mostNoticeWords;
  // Earlier comments are no article: a page that holds nothing else is a discussion.
  const isReply = inherit(
    outline,
    false,
    (above, { roles, from }) => above || ((roles & COMMENTS) !== 0 && from > headline),
  );
  const articleIn = totals(blocks, ({ size, index, home }) => (isReply(home) ? 0 : size * (chances[index] ?? 0)));
  const isComments = ({ roles, from }: Region): boolean =>
    (roles & COMMENTS) !== 0 &&
    forum < MOST_FORUM_CHANCE &&
    articleIn({ from: headline, to: from }) >= LEAST_ARTICLE_WORDS;
  return inherit(outline, false, (above, region) => above || isNotice(region) || isComments(region));
}

/**
 * The lowest chance that still raises the expected F1 of the words. It is near one half on a clear page and lower on
 * a doubtful one, so a page with text seldom comes out empty.
 */
function bestBar(blocks: readonly OutlineBlock[], chances: readonly number[]): number {
  const candidates = blocks.map(({ size, index }) => ({ size: size || 1, chance: chances[index] ?? 0 }));
  const expected = sum(candidates.map(({ size, chance }) => size * chance));
  let [hits, kept, best, bar] = [0, 0, 0, 0];
  for (const { size, chance } of candidates.sort((a, b) => b.chance - a.chance)) {
    hits += size * chance;
    kept += size;
    const f1 = (2 * hits) / (kept + expected);
    if (f1 < best) break;
    best = f1;
    bar = chance;
  }
  return bar;
}

/** Hidden text is content in a closed tab or a folded answer. */
function strayHidden(outline: Outline, chosen: readonly OutlineBlock[]): OutlineBlock[] {
  const hidden = chosen.filter(({ isHidden, nodes }) => isHidden || nodes.every(isUnseen));
  if (!hidden.length || wordsOf(hidden) > wordsOf(chosen) * MOST_HIDDEN_SHARE) return [];
  const isInPanel = inherit(outline, false, (above, { roles }) => above || (roles & PANEL) !== 0);
  return hidden.filter(({ home }) => !isInPanel(home));
}

/** Pages hold whole passages twice, for a small and a large screen. A price, a cell or code that recurs is no copy. */
function secondCopies(chosen: readonly OutlineBlock[]): OutlineBlock[] {
  const seen = new Set<string>();
  const runs: OutlineBlock[][] = [[]];
  for (const block of chosen) {
    if (seen.has(block.text)) runs.at(-1)?.push(block);
    else if (runs.at(-1)?.length) runs.push([]);
    seen.add(block.text);
  }
  const isProse = ({ size, element, isVerbatim }: OutlineBlock): boolean =>
    size >= PROSE_WORDS && !isVerbatim && element.tag !== 'td';
  return runs.filter((run) => wordsOf(run.filter(isProse)) >= LEAST_COPIED_WORDS).flat();
}
