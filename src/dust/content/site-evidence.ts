import { at, memoised } from '../../base/collections.js';
import { shorten } from '../../base/wording.js';
import { attribute, type ElementNode } from '../../page/tree.js';
import { collapseSpaces } from '../../text/spaces.js';
import type { Block } from './blocks.js';
import { logistic } from './model/trees.js';
import { type Outline, PROSE_WORDS, ratio } from './outline.js';
import type { Template } from './template-format.js';

const PLACE_STEPS = 3;
const MOST_TEXT_CHARACTERS = 80;
/**
 * In log-odds: for prose that every page repeats, for such a label, which often heads text of the page's own, and for
 * text of the page's own in a place that the site shares.
 */
const WORTH = { repeatedProse: -6, repeatedLabel: -1.8, own: 1.5 };
/** What only some pages repeat, such as a product in two lists, is content nearly as often as anything else. */
const REPETITION_POWER = 8;
/** How far a chance moves towards the mean of its place, when many pages have that place. */
const PLACE_PULL = 0.85;

/** Where a block stands and what it says. Blocks of two pages are aligned when both agree. */
export function alignmentOf({ element, text }: Block): [place: string, text: string] {
  const steps: string[] = [];
  for (let step: ElementNode | undefined = element; step?.parent && steps.length < PLACE_STEPS; step = step.parent) {
    // Numbers in a class tell one post from another, and the body's classes one page from another.
    const name = step.tag === 'body' ? undefined : /[a-z][a-z_-]*[a-z]/i.exec(attribute(step, 'class') ?? '')?.[0];
    steps.unshift(name ? `${step.tag}.${name}` : step.tag);
  }
  const short = shorten(collapseSpaces(text), MOST_TEXT_CHARACTERS);
  // Half of an emoji would not survive the file.
  return [steps.join(' > '), short.replace(/\p{Cs}/gu, '')];
}

interface KnownPlace {
  pages: number;
  content: number;
  pagesByText: ReadonlyMap<string, number>;
}

const placesOf = memoised(({ places }: Template): ReadonlyMap<string, KnownPlace> => {
  const known = places.map(({ place, pages, content, repeated = [] }): [string, KnownPlace] => {
    const pagesByText = new Map(repeated.flatMap((alike) => alike.texts.map((text) => [text, alike.pages] as const)));
    return [place, { pages, content, pagesByText }];
  });
  return new Map(known);
});

interface SiteEvidence {
  /** The log-odds of each block, now that its site is known. */
  scores: number[];
  /** For each block, the share of the site's other pages that hold it too. */
  repetition: number[];
}

/** Weighs what the site repeats as evidence. As a veto, it would delete real content. */
export function withSiteEvidence({ blocks }: Outline, alone: readonly number[], template: Template): SiteEvidence {
  const evidence: SiteEvidence = { scores: [], repetition: [] };
  for (const block of blocks) {
    const [name, text] = alignmentOf(block);
    const place = placesOf(template).get(name);
    const share = Math.min(1, ratio((place?.pagesByText.get(text) ?? 1) - 1, template.pages - 1));
    const pull = place ? PLACE_PULL * (1 - 1 / place.pages) : 0;
    const chance = (1 - pull) * logistic(at(alone, block.index)) + pull * (place?.content ?? 0);
    const repeated =
      (block.size >= PROSE_WORDS ? WORTH.repeatedProse : WORTH.repeatedLabel) * share ** REPETITION_POWER;
    // Links differ from page to page too, as teasers do.
    const own = WORTH.own * (1 - block.linkShare);
    evidence.scores.push(Math.log(chance / (1 - chance)) + (place && !share ? own : repeated));
    evidence.repetition.push(share);
  }
  return evidence;
}
