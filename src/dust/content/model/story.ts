import { headlineOf } from '../headline.js';
import { type Outline, type OutlineBlock, type Region, ratio, type Total, totals } from '../outline.js';

/** A teaser is a linked title and a few sentences. */
const MOST_TEASER_BLOCKS = 10;
const LEAST_TITLE_WORDS = 4;

/** The region whose own paragraphs hold most of the likely words. */
function storyOf({ blocks, regions }: Outline, likelyIn: Total): Region {
  const own = new Float64Array(regions.length);
  let story = regions[0] as Region;
  for (const { home, index } of blocks) {
    const holder = home.to - home.from > 1 ? home : (home.parent ?? home);
    own[holder.index] = (own[holder.index] as number) + likelyIn({ from: index, to: index + 1 });
    if ((own[holder.index] as number) > (own[story.index] as number)) story = holder;
  }
  return story;
}

/** Where a block stands to the page's story, and whether it is a teaser. Teasers are content only where there is no story. */
export function storyFeatures(outline: Outline, proseIn: Total, likelyIn: Total): (block: OutlineBlock) => number[] {
  const { blocks, whole, keywordsOf } = outline;
  const story = storyOf(outline, likelyIn);
  const headline = headlineOf(outline)?.index ?? 0;
  const titlesIn = totals(blocks, ({ linkShare, size, heading, index }) =>
    Number(index !== headline && linkShare > 0.9 && (heading > 0 || size >= LEAST_TITLE_WORDS)),
  );
  const cardOf = (home: Region): Region => {
    let card = home;
    while (card.parent && card.parent.to - card.parent.from <= MOST_TEASER_BLOCKS && !titlesIn(card))
      card = card.parent;
    return card;
  };
  const isTeaser = blocks.map(({ home }) => Number(titlesIn(cardOf(home)) > 0));
  const ownProseIn = totals(blocks, ({ index }) => (isTeaser[index] ? 0 : proseIn({ from: index, to: index + 1 })));
  const storyProse = ownProseIn(story);
  return ({ home, index }) => {
    const teaser = isTeaser[index] ?? 0;
    let joint = home;
    while (joint.parent && (joint.from > story.from || joint.to < story.to)) joint = joint.parent;
    return [
      storyProse,
      ratio(storyProse, proseIn(whole)), // story share
      story.from - headline, // story from headline
      index < story.from ? index - story.from : Math.max(0, index + 1 - story.to), // blocks from story
      Number(home === story || home.parent === story), // paragraph of story
      ratio(keywordsOf(story), keywordsOf(joint)), // joins story at
      teaser,
      teaser * ownProseIn({ from: headline, to: index }), // teaser after own prose
      joint === story ? 0 : teaser * storyProse, // teaser beside story
      ratio(likelyIn({ from: index, to: story.to }), likelyIn(story)), // story still to come
    ];
  };
}
