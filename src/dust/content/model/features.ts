import { maxBy } from '../../../base/collections.js';
import { metaOf } from '../../../page/meaning/structured-data.js';
import { tagSet } from '../../../page/tags.js';
import type { ElementNode, Page } from '../../../page/tree.js';
import { countIn, headlineOf, titleWordsOf } from '../headline.js';
import {
  type Outline,
  type OutlineBlock,
  PROSE_WORDS,
  type Region,
  ratio,
  type Span,
  type Total,
  totals,
} from '../outline.js';
import type { Role } from '../roles.js';
import { landmarksOf } from './landmarks.js';
import type { LexiconScores } from './lexicon.js';
import { type Lineage, lineagesOf, TELLING_ROLES } from './lineage.js';
import { storyFeatures } from './story.js';
import { logistic } from './trees.js';

const SENTENCE_END = /[.!?。！？؟।։።]["'”’»)」]?$/;
/** A teaser's text breaks off. */
const BREAKS_OFF = /(?:…|\.\.\.)\]?(?: \S+ more\W*)?$/i;
const PRICE = /[$£¥€₹]\s?\d|\d\s?[€円元]/;
const EMPHASIS_TAGS = tagSet('em i small');
const NEAR_BLOCKS = 4;
const FAR_BLOCKS = 15;
const NONE = -1;
/** Nearly half of all blocks lie below these scores for their names, and next to no content. */
const NO_DOUBT = { short: -2.3, prose: -3.5 };

type Stretch = Pick<ElementNode, 'order' | 'last'>;

/** What the groups of features share. */
interface Survey {
  outline: Outline;
  scores: LexiconScores;
  lineageOf(region: Region): Lineage;
  /** The score for the names above the page's average word. */
  meanPath: number;
  linksIn: Total;
  /** Unlinked words in blocks as long as a sentence. */
  proseIn: Total;
  wordingIn: Total;
  /** Words, by the chance that the lexicon alone gives them. */
  likelyIn: Total;
  mediaIn(stretch: Stretch): number;
  controlsIn(element: ElementNode): number;
}

/**
 * Gives the features of a block, in groups, or nothing if the names above it leave no doubt that it is noise.
 * The model knows features by their order.
 */
export function featuresOf(outline: Outline, scores: LexiconScores): (block: OutlineBlock) => number[][] | undefined {
  const survey = surveyOf(outline, scores);
  const { blocks, keywordsOf } = outline;
  const page = pageFeatures(survey);
  const [own, place, ofHome] = [textFeatures(survey), placeFeatures(survey), homeFeatures(survey)];
  const known = new Array<number[] | undefined>(outline.regions.length);
  const ofRegion = (region: Region): number[] => {
    known[region.index] ??= regionFeatures(survey, region);
    return known[region.index] as number[];
  };
  const ofRun = (from: number, to: number): number[] =>
    runFeatures(survey, { from: Math.max(from, 0), to: Math.min(to, blocks.length) });
  const sections = headedRuns(blocks);
  const ofStory = storyFeatures(outline, survey.proseIn, survey.likelyIn);
  return (block) => {
    const { home, index } = block;
    const lineage = survey.lineageOf(home);
    if (lineage.path < Math.min(survey.meanPath, block.size < PROSE_WORDS ? NO_DOUBT.short : NO_DOUBT.prose))
      return undefined;
    const parent = home.to - home.from > 1 ? home : (home.parent ?? home);
    const headed = sections[index] as Span;
    return [
      page,
      own(block),
      place(block),
      ofStory(block),
      [blocks[headed.from]?.linkShare ?? 0, keywordsOf(headed)],
      ofHome(home),
      lineage.roles,
      ofRegion(parent),
      ofRegion(parent.parent ?? parent),
      ofRegion(lineage.section),
      ofRegion(lineage.column),
      ofRun(index - NEAR_BLOCKS, index),
      ofRun(index + 1, index + 1 + NEAR_BLOCKS),
      ofRun(index + 1, index + 1 + FAR_BLOCKS),
      runFeatures(survey, headed),
    ];
  };
}

function surveyOf(outline: Outline, scores: LexiconScores): Survey {
  const { blocks, page, keywordsOf, whole } = outline;
  const lineageOf = lineagesOf(outline, scores);
  const wording = ({ index }: OutlineBlock): number => scores.words[index] ?? 0;
  return {
    outline,
    scores,
    lineageOf,
    meanPath: ratio(totals(blocks, ({ size, home }) => size * lineageOf(home).path)(whole), keywordsOf(whole)),
    linksIn: totals(blocks, ({ size, linkShare }) => size * linkShare),
    proseIn: totals(blocks, ({ size, linkShare }) => (size < PROSE_WORDS ? 0 : size * (1 - linkShare))),
    wordingIn: totals(blocks, (block) => block.size * wording(block)),
    likelyIn: totals(blocks, (block) => block.size * logistic(lineageOf(block.home).path + wording(block) / 2)),
    mediaIn: countsOf(page, landmarksOf(page).media),
    controlsIn: countsOf(page, landmarksOf(page).controls),
  };
}

function countsOf({ nodes }: Page, counted: readonly ElementNode[]): (stretch: Stretch) => number {
  const before = new Int32Array(nodes.length + 1);
  for (const { order } of counted) before[order + 1] = 1;
  for (let order = 1; order < before.length; order++) before[order] = (before[order] ?? 0) + (before[order - 1] ?? 0);
  return ({ order, last }) => (before[last + 1] ?? 0) - (before[order] ?? 0);
}

/** For each block, the run from its heading to the next. */
function headedRuns(blocks: readonly OutlineBlock[]): Span[] {
  let run: Span = { from: 0, to: 0 };
  return blocks.map(({ heading, index }) => {
    if (heading) run = { from: index, to: index };
    run.to++;
    return run;
  });
}

function pageFeatures({ outline, scores, lineageOf, proseIn, likelyIn }: Survey): number[] {
  const { page, blocks, keywordsOf, whole } = outline;
  const mean = (measure: (lineage: Lineage) => number): number =>
    ratio(
      blocks.reduce((total, { size, home }) => total + size * measure(lineageOf(home)), 0),
      keywordsOf(whole),
    );
  const coveredBy = (role: Role): number => {
    const column = TELLING_ROLES.indexOf(role);
    return mean(({ roles }) => Number(roles[column] !== 0));
  };
  return [
    ...Object.values(scores.kinds),
    keywordsOf(whole),
    proseIn(whole),
    ratio(proseIn(whole), keywordsOf(whole)), // prose share
    ratio(likelyIn(whole), keywordsOf(whole)), // likely share
    blocks.filter(({ size, text }) => size < PROSE_WORDS && PRICE.test(text)).length / blocks.length, // prices
    Number(metaOf(page, 'og:type') === 'article'), // says article
    coveredBy('main'),
    coveredBy('body'),
    coveredBy('product'),
    coveredBy('comments'),
    mean(({ article }) => Number(article > 0)), // in own article
  ];
}

function textFeatures({ outline: { page, blocks }, scores, mediaIn }: Survey): (block: OutlineBlock) => number[] {
  const title = titleWordsOf(page);
  const copies = new Map<string, { first: number; count: number }>();
  const copiesOf = blocks.map(({ text, index }) => {
    const known = copies.get(text) ?? { first: index, count: 0 };
    if (!known.count++) copies.set(text, known);
    return known;
  });
  return ({ element: { tag }, text, size, linkShare, nodes, opening, heading, isHidden, index }) => [
    size,
    linkShare,
    heading,
    scores.words[index] ?? 0, // wording
    Number(SENTENCE_END.test(text.slice(-2))), // ends sentence
    nodes.length, // text nodes
    copiesOf[index]?.count ?? 0, // copies
    Number(copiesOf[index]?.first !== index),
    Number(isHidden),
    Number(tag === 'p'),
    Number(tag === 'li'),
    Number(tag === 'div'),
    ratio(countIn(title, opening), opening.length), // in title
    blocks[index + 1]?.size ?? NONE, // next size
    blocks[index - 1]?.size ?? NONE, // size before
    blocks[index - 1]?.linkShare ?? NONE, // link before
    Number(BREAKS_OFF.test(text.slice(-16))),
    Number(nodes.length < 4 && EMPHASIS_TAGS.has(nodes[0]?.parent?.tag ?? '')), // emphasised
    mediaIn({ order: blocks[index - 1]?.nodes.at(-1)?.order ?? 0, last: nodes[0]?.order ?? 0 }), // media before
  ];
}

/** The content starts near the headline. Its core is the one region that would score best as the whole answer. */
function placeFeatures({ outline, proseIn, likelyIn }: Survey): (block: OutlineBlock) => number[] {
  const { keywordsOf, whole } = outline;
  const headline = headlineOf(outline)?.index ?? 0;
  const [words, prose, likely] = [keywordsOf(whole), proseIn(whole), likelyIn(whole)];
  const fit = (span: Span): number => ratio(2 * likelyIn(span), keywordsOf(span) + likely);
  const core: Span = maxBy(outline.regions, fit) ?? whole;
  return ({ index }) => [
    index / whole.to,
    ratio(proseIn({ from: 0, to: index }), prose), // prose before
    ratio(likelyIn({ from: index + 1, to: whole.to }), likely), // likely after
    index - headline, // blocks from headline
    ratio(keywordsOf({ from: headline, to: index }), words), // words from headline
    index < core.from ? index - core.from : Math.max(0, index + 1 - core.to), // blocks from core
  ];
}

/** The names above the block, and the blocks that stand in the same slot. */
function homeFeatures({ outline, scores, lineageOf, meanPath, mediaIn }: Survey): (home: Region) => number[] {
  const { blocks, keywordsOf, whole } = outline;
  const words = keywordsOf(whole);
  const slots = new Map<number, { blocks: number; words: number; links: number }>();
  for (const { home, size, linkShare } of blocks) {
    const slot = slots.get(home.slot) ?? { blocks: 0, words: 0, links: 0 };
    if (!slot.blocks++) slots.set(home.slot, slot);
    slot.words += size;
    slot.links += size * linkShare;
  }
  const comments = TELLING_ROLES.indexOf('comments');
  return (home) => {
    const { depth, own, path, worst, best, near, roles, withHeadline, record, records, article } = lineageOf(home);
    const slot = slots.get(home.slot) ?? { blocks: 0, words: 0, links: 0 };
    return [
      depth,
      own,
      path,
      worst,
      best,
      near,
      article,
      records,
      path - meanPath, // path above page
      // Trees seldom find this pair by themselves, since few articles have many comments.
      roles[comments] ? -scores.kinds.forum : -100, // comment outside forum
      ratio(keywordsOf(withHeadline), words), // joins headline at
      slot.blocks,
      ratio(slot.words, words), // slot share
      ratio(slot.words, slot.blocks), // slot block size
      ratio(slot.links, slot.words), // slot links
      record ? keywordsOf(record) : NONE, // record words
      record ? mediaIn(record.element) : NONE, // record media
      record?.parent ? ratio(keywordsOf(record.parent), words) : NONE, // list share
    ];
  };
}

function runFeatures(
  { outline: { keywordsOf, whole }, linksIn, proseIn, wordingIn, likelyIn }: Survey,
  run: Span,
): number[] {
  const words = keywordsOf(run);
  const proseShare = ratio(proseIn(run), proseIn(whole));
  return [ratio(linksIn(run), words), proseShare, ratio(wordingIn(run), words), ratio(likelyIn(run), words)];
}

function regionFeatures(survey: Survey, region: Region): number[] {
  const { element, children, from, to } = region;
  const words = survey.outline.keywordsOf(region);
  const own = [
    words,
    children,
    words / (to - from), // block size
    survey.lineageOf(region).own, // names
    survey.scores.words[from] ?? 0, // opening
    ratio(element.last - element.order, words), // markup
    ratio(survey.mediaIn(element), words), // media
    ratio(survey.controlsIn(element), words), // controls
  ];
  return own.concat(runFeatures(survey, region));
}
