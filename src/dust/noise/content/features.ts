import { at, countBy } from '../../../base/collections.js';
import { tagSet } from '../../../page/tags.js';
import type { ElementNode } from '../../../page/tree.js';
import { isHidden } from '../../../page/visibility.js';
import { countKnown, headlineOf, metaOf } from './headline.js';
import type { LexiconScores } from './lexicon.js';
import { inherit, type Outline, type Region, type Span, totals } from './outline.js';
import { ROLES, roleSet } from './roles.js';
import { ratio, surroundingsOf, totalsByKey } from './surroundings.js';

/** A number for each block, by the block's index. */
export type Feature = (block: number) => number;
export type Features = Record<string, Feature>;

const SENTENCE_END = /[.!?。！？؟।։።]["'”’»)」]?$/;
const PAUSES = /[,.;，。、؛،।]/g;
const PRICE = /\p{Sc}\s?\d|\d\s?\p{Sc}/u;
const PROSE_WORDS = 12;
const EMPHASIS_TAGS = tagSet('em i small');
const STRONG_TAGS = tagSet('b strong');
const MEDIA_TAGS = tagSet('img picture video');
const CONTROL_TAGS = tagSet('button input select textarea');

/** What the first pass knows of each block. */
export function blockFeatures(outline: Outline, scores: LexiconScores): Features {
  return {
    ...textFeatures(outline),
    ...titleFeatures(outline),
    ...roleFeatures(outline),
    ...nameFeatures(outline, scores),
    ...densityFeatures(outline, scores),
    ...shapeFeatures(outline),
  };
}

function textFeatures(outline: Outline): Features {
  const { blocks, words, homes } = outline;
  const { headingLevels } = surroundingsOf(outline);
  const text = (block: number): string => at(blocks, block).text;
  const size = (block: number): number => words[block]?.length ?? -1;
  const tagIs =
    (tag: string): Feature =>
    (block) =>
      Number(at(blocks, block).element.tag === tag);
  const wrappedIn =
    (tags: ReadonlySet<string>): Feature =>
    (block) =>
      Number(at(blocks, block).nodes.every(({ parent }) => tags.has(parent.tag) || tags.has(parent.parent?.tag ?? '')));
  const texts = blocks.map((block) => block.text);
  const copies = countBy(texts, (copy) => copy);
  const firstCopies = new Map(texts.map((copy, block) => [copy, block] as const).reverse());
  return {
    words: size,
    previousWords: (block) => size(block - 1),
    nextWords: (block) => size(block + 1),
    links: (block) => at(blocks, block).linkShare,
    previousLinks: (block) => blocks[block - 1]?.linkShare ?? -1,
    nextLinks: (block) => blocks[block + 1]?.linkShare ?? -1,
    endsSentence: (block) => Number(SENTENCE_END.test(text(block).slice(-2))),
    endsOpen: (block) => Number(/(\.\.\.|…)\]?$/.test(text(block).slice(-4))),
    endsInColon: (block) => Number(/[:：]/.test(text(block).slice(-1))),
    pauses: (block) => ratio(text(block).match(PAUSES)?.length ?? 0, size(block)),
    numbers: (block) => ratio(at(words, block).filter((word) => word < ':').length, size(block)),
    price: (block) => Number(size(block) < PROSE_WORDS && PRICE.test(text(block))),
    textNodes: (block) => at(blocks, block).nodes.length,
    copies: (block) => copies.get(text(block)) ?? 0,
    isLaterCopy: (block) => Number(firstCopies.get(text(block)) !== block),
    hidden: (block) => Number(isHidden(at(blocks, block).element)),
    heading: (block) => at(headingLevels, block),
    paragraph: tagIs('p'),
    item: tagIs('li'),
    cell: tagIs('td'),
    division: tagIs('div'),
    emphasised: wrappedIn(EMPHASIS_TAGS),
    strong: wrappedIn(STRONG_TAGS),
    loose: (block) => at(homes, block).to - at(homes, block).from,
  };
}

/** The content starts near the headline, and shares words with the title and the description. */
function titleFeatures(outline: Outline): Features {
  const { page, words, homes } = outline;
  const { wordsIn, whole } = surroundingsOf(outline);
  const meta = metaOf(page);
  const { block: headline, titleWords } = headlineOf(outline);
  const descriptionWords = countKnown(words, meta.get('description') ?? meta.get('og:description') ?? '');
  const share =
    (counts: number[]): Feature =>
    (block) =>
      ratio(at(counts, block), at(words, block).length);
  const withHeadline = inherit<Span>(outline, whole, (above, region) =>
    region.from <= headline && headline < region.to ? region : above,
  );
  const type = meta.get('og:type') ?? '';
  return {
    inTitle: share(titleWords),
    inDescription: share(descriptionWords),
    blocksFromHeadline: (block) => block - headline,
    wordsFromHeadline: (block) => wordsIn({ from: headline, to: block }) / wordsIn(whole) || 0,
    joinsHeadlineAt: (block) => ratio(wordsIn(at(withHeadline, at(homes, block).index)), wordsIn(whole)),
    pageIsArticle: () => Number(type === 'article'),
    pageIsProduct: () => Number(type.includes('product')),
  };
}

/** A name such as `has-sidebar` on most of the page says little, so each role comes with how much it covers. */
function roleFeatures(outline: Outline): Features {
  const { wordsIn, whole } = surroundingsOf(outline);
  const features: Features = {};
  const narrowness = outline.regions.map((region) => 1.01 - ratio(wordsIn(region), wordsIn(whole)));
  for (const role of ROLES) {
    const bit = roleSet(role);
    const nearest = inherit(outline, 0, (above, { roles, index }) => (roles & bit ? at(narrowness, index) : above));
    const feature: Feature = (block) => at(nearest, at(outline.homes, block).index);
    features[role] = feature;
    if (['main', 'article', 'product', 'comments', 'card'].includes(role)) {
      const covered = totals(outline, (block) => (feature(block) ? at(outline.words, block).length : 0))(whole);
      features[`page.${role}`] = (): number => ratio(covered, wordsIn(whole));
    }
  }
  return features;
}

function nameFeatures(outline: Outline, { names, words, kinds }: LexiconScores): Features {
  const { regions, runs, wordsIn, whole } = surroundingsOf(outline);
  const along = (combine: (a: number, b: number) => number): Feature => {
    const values = inherit(outline, 0, (above, { index }) => combine(above, at(names, index)));
    return (block) => at(values, at(outline.homes, block).index);
  };
  const forum = new Map(kinds).get('forum') ?? 0;
  const comments = roleSet('comments');
  const inComments = inherit(outline, 0, (above, { roles, parent }) => above | (parent ? roles & comments : 0));
  const path = along((a, b) => a + b);
  const pageMean = ratio(
    totals(outline, (block) => path(block) * at(outline.words, block).length)(whole),
    wordsIn(whole),
  );
  return {
    ...Object.fromEntries(kinds.map(([kind, score]) => [`kind.${kind}`, (): number => score])),
    // Trees seldom find this pair by themselves, since few articles have many comments.
    strayComment: (block) => (at(inComments, at(outline.homes, block).index) ? -forum : -100),
    'names.path': path,
    'names.abovePage': (block) => path(block) - pageMean,
    'names.worst': along(Math.min),
    'names.best': along(Math.max),
    'names.near': along((above, own) => above / 2 + own),
    'names.own': (block) => at(names, at(outline.homes, block).index),
    'names.parent': (block) => at(names, at(regions.parent, block).index),
    wording: (block) => at(words, block),
    'heading.wording': (block) => at(words, at(runs.underHeading, block).from),
    'parent.opening': (block) => at(words, at(regions.parent, block).from),
    'section.opening': (block) => at(words, at(regions.section, block).from),
  };
}

/** How much text, prose and links stand around the block. */
function densityFeatures(outline: Outline, scores: LexiconScores): Features {
  const { blocks, words } = outline;
  const { regions, runs, wordsIn, whole } = surroundingsOf(outline);
  const size = (block: number): number => at(words, block).length;
  const linksIn = totals(outline, (block) => size(block) * at(blocks, block).linkShare);
  const proseIn = totals(outline, (block) =>
    size(block) < PROSE_WORDS ? 0 : size(block) * (1 - at(blocks, block).linkShare),
  );
  const wordingIn = totals(outline, (block) => size(block) * at(scores.words, block));
  const prices = totals(outline, (block) => Number(size(block) < PROSE_WORDS && PRICE.test(at(blocks, block).text)))(
    whole,
  );
  const features: Features = {
    'page.words': () => wordsIn(whole),
    'page.prose': () => proseIn(whole),
    'page.proseShare': () => ratio(proseIn(whole), wordsIn(whole)),
    'page.prices': () => ratio(prices, blocks.length),
    place: (block) => block / blocks.length,
    proseBefore: (block) => ratio(proseIn({ from: 0, to: block }), proseIn(whole)),
    proseAfter: (block) => ratio(proseIn({ from: block + 1, to: blocks.length }), proseIn(whole)),
  };
  for (const [name, spans] of Object.entries<Span[]>({ ...regions, ...runs })) {
    const of =
      (measure: (span: Span) => number): Feature =>
      (block) =>
        measure(at(spans, block));
    features[`${name}.links`] = of((span) => ratio(linksIn(span), wordsIn(span)));
    features[`${name}.blockWords`] = of((span) => wordsIn(span) / (span.to - span.from));
    features[`${name}.prose`] = of((span) => ratio(proseIn(span), proseIn(whole)));
    features[`${name}.wording`] = of((span) => ratio(wordingIn(span), wordsIn(span)));
  }
  return features;
}

/** Repetition, pictures and controls: what tells a list of cards or a form from running text. */
function shapeFeatures(outline: Outline): Features {
  const { page, homes, words } = outline;
  const { regions, wordsIn, whole } = surroundingsOf(outline);
  const countsOf = (tags: ReadonlySet<string>): ((element: ElementNode) => number) => {
    const before = new Int32Array(page.nodes.length + 1);
    for (const { order, tag } of page.nodes) before[order + 1] = at(before, order) + Number(tags.has(tag));
    return ({ order, last }) => at(before, last + 1) - at(before, order);
  };
  const [mediaIn, controlsIn] = [countsOf(MEDIA_TAGS), countsOf(CONTROL_TAGS)];
  const slots = homes.map(({ slot }) => slot);
  const slotBlocks = totalsByKey(slots, () => 1);
  const slotWords = totalsByKey(slots, (block) => at(words, block).length);
  const twins = totalsByKey(
    outline.regions.map(({ slot }) => slot),
    () => 1,
  );
  const nearestRecord = inherit<Region | undefined>(outline, undefined, (above, region) =>
    at(twins, region.index) > 2 && region.children.length > 1 && !above ? region : above,
  );
  const record =
    (measure: (region: Region) => number): Feature =>
    (block) => {
      const region = nearestRecord[at(homes, block).index];
      return region ? measure(region) : -1;
    };
  const features: Features = {
    depth: (block) => at(homes, block).depth,
    'slot.blocks': (block) => at(slotBlocks, block),
    'slot.share': (block) => ratio(at(slotWords, block), wordsIn(whole)),
    'slot.blockWords': (block) => at(slotWords, block) / at(slotBlocks, block),
    'record.twins': record(({ index }) => at(twins, index)),
    'record.words': record(wordsIn),
    'record.media': record(({ element }) => mediaIn(element)),
    'record.listShare': record((region) => ratio(wordsIn(region.parent ?? region), wordsIn(whole))),
    'own.media': (block) => mediaIn(at(homes, block).element),
  };
  for (const name of ['parent', 'grandparent', 'section'] as const) {
    const of =
      (measure: (region: Region) => number): Feature =>
      (block) =>
        measure(at(regions[name], block));
    features[`${name}.words`] = of(wordsIn);
    features[`${name}.children`] = of(({ children }) => children.length);
    features[`${name}.media`] = of((region) => ratio(mediaIn(region.element), wordsIn(region)));
    features[`${name}.controls`] = of((region) => ratio(controlsIn(region.element), wordsIn(region)));
    features[`${name}.markup`] = of((region) => ratio(region.element.last - region.element.order, wordsIn(region)));
    features[`${name}.place`] = (block): number => {
      const { from, to } = at(regions[name], block);
      return ratio(block - from, to - from - 1);
    };
  }
  return features;
}
