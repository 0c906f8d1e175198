import { at, maxBy } from '../../../base/collections.js';
import type { Feature, Features } from './features.js';
import { inherit, type Outline, type Span, totals } from './outline.js';
import { ratio, surroundingsOf, totalsByKey } from './surroundings.js';

/** A block of this many likely words is firm ground to measure distances from. */
const ANCHOR_WORDS = 8;
/** Shorter words are mostly grammar, and say nothing of the topic. */
const TOPIC_LETTERS = 5;
const UNKNOWN = -1;

/** What the second pass knows besides: how the first judged the blocks around each block, and those like it. */
export function smoothingFeatures(outline: Outline, chances: ArrayLike<number>): Features {
  const { blocks, homes, words } = outline;
  const { regions, runs, wordsIn, whole } = surroundingsOf(outline);
  const size = (block: number): number => at(words, block).length;
  const content = (block: number): number => size(block) * at(chances, block);
  const contentIn = totals(outline, content);
  const total = contentIn(whole);
  const meanOfOthers = (block: number, span: Span): number => {
    const own = Number(span.from <= block && block < span.to);
    const others = wordsIn(span) - own * size(block);
    return others ? (contentIn(span) - own * content(block)) / others : UNKNOWN;
  };
  const slots = homes.map(({ slot }) => slot);
  const [slotContent, slotWords] = [totalsByKey(slots, content), totalsByKey(slots, size)];
  const features: Features = {
    chance: (block) => at(chances, block),
    'previous.chance': (block) => chances[block - 1] ?? UNKNOWN,
    'next.chance': (block) => chances[block + 1] ?? UNKNOWN,
    'heading.chance': (block) => at(chances, at(runs.underHeading, block).from),
    'slot.chance': (block) => ratio(at(slotContent, block), at(slotWords, block)),
    'slot.content': (block) => ratio(at(slotContent, block), total),
    'page.content': () => total,
    'page.chance': () => ratio(total, wordsIn(whole)),
    contentBefore: (block) => ratio(contentIn({ from: 0, to: block }), total),
    contentAfter: (block) => ratio(contentIn({ from: block + 1, to: blocks.length }), total),
    ...bodyFeatures(outline, contentIn),
    ...anchorFeatures(outline, (block) => at(chances, block) > 0.5 && content(block) >= ANCHOR_WORDS),
    topic: topicFeature(outline, chances),
  };
  for (const [name, spans] of Object.entries<Span[]>({ ...regions, ...runs })) {
    features[`${name}.chance`] = (block): number => meanOfOthers(block, at(spans, block));
    features[`${name}.content`] = (block): number => ratio(contentIn(at(spans, block)), total);
  }
  return features;
}

/** The body is the one region that would score best as the whole answer. */
function bodyFeatures(outline: Outline, contentIn: (span: Span) => number): Features {
  const { wordsIn, whole } = surroundingsOf(outline);
  const fit = (span: Span): number => ratio(2 * contentIn(span), wordsIn(span) + contentIn(whole));
  const body: Span = maxBy(outline.regions, fit) ?? whole;
  const bestFit = inherit(outline, 0, (above, region) => Math.max(above, fit(region)));
  // The largest region around the block that holds a small part of the content is its branch off the body.
  const branches = inherit<Span | undefined>(
    outline,
    undefined,
    (above, region) => above ?? (contentIn(region) < contentIn(whole) / 2 ? region : undefined),
  );
  const branch = (block: number): Span => branches[at(outline.homes, block).index] ?? { from: block, to: block + 1 };
  return {
    'body.fit': () => fit(body),
    'body.distance': (block) => (block < body.from ? block - body.from : Math.max(0, block + 1 - body.to)),
    'body.nearness': (block) => ratio(at(bestFit, at(outline.homes, block).index), fit(body)),
    'branch.chance': (block) => ratio(contentIn(branch(block)), wordsIn(branch(block))),
    'branch.content': (block) => ratio(contentIn(branch(block)), contentIn(whole)),
    'branch.blocks': (block) => branch(block).to - branch(block).from,
  };
}

function anchorFeatures({ blocks }: Outline, isAnchor: (block: number) => boolean): Features {
  const distances = (order: number[]): Feature => {
    const found = new Float32Array(blocks.length);
    let anchor: number | undefined;
    for (const block of order) {
      found[block] = anchor === undefined ? 1e4 : Math.abs(block - anchor);
      if (isAnchor(block)) anchor = block;
    }
    return (block) => at(found, block);
  };
  const order = [...blocks.keys()];
  return { 'anchor.before': distances(order), 'anchor.after': distances(order.toReversed()) };
}

/** The share of a block's longer words that other likely blocks use too. A teaser or a notice has few. */
function topicFeature({ words }: Outline, chances: ArrayLike<number>): Feature {
  const SEVERAL = -1;
  const users = new Map<string, number>();
  const topical = words.map((own) => own.filter((word) => word.length >= TOPIC_LETTERS || word > '\u2e80'));
  for (const [block, own] of topical.entries()) {
    if (at(chances, block) < 0.5) continue;
    for (const word of own) users.set(word, (users.get(word) ?? block) === block ? block : SEVERAL);
  }
  return (block) => {
    const own = at(topical, block);
    return own.length ? own.filter((word) => (users.get(word) ?? block) !== block).length / own.length : UNKNOWN;
  };
}
