import { at, memoised } from '../../../base/collections.js';
import { shorten } from '../../../base/words.js';
import { collapseSpaces } from '../../../page/text.js';
import { attribute, type ElementNode } from '../../../page/tree.js';
import type { Template } from '../template.js';
import type { Block } from './blocks.js';
import { type Outline, type Span, totals } from './outline.js';
import { ratio, surroundingsOf } from './surroundings.js';
import { logistic } from './trees.js';

const PLACE_STEPS = 3;
const MOST_TEXT_CHARACTERS = 80;

/** Where a block stands and what it says. Blocks of two pages are aligned when both agree. */
export function alignmentOf({ element, text }: Block): [place: string, text: string] {
  const steps: string[] = [];
  for (let step: ElementNode | undefined = element; step?.parent && steps.length < PLACE_STEPS; step = step.parent) {
    // Numbers in a class tell one post from another, and the body's classes one page from another.
    const name = step.tag === 'body' ? undefined : /[a-z][a-z_-]*[a-z]/i.exec(attribute(step, 'class') ?? '')?.[0];
    steps.unshift(name ? `${step.tag}.${name}` : step.tag);
  }
  return [steps.join(' > '), shorten(collapseSpaces(text), MOST_TEXT_CHARACTERS)];
}

const pagesByAlignment = memoised(
  ({ repeated }: Template): ReadonlyMap<string, number> =>
    new Map(repeated.flatMap(({ place, pages, texts }) => texts.map((text) => [`${place}\n${text}`, pages] as const))),
);

/** For each block, the share of the site's other pages that hold it too. */
export function repetitionOf({ blocks }: Outline, template: Template): number[] {
  const known = pagesByAlignment(template);
  return blocks.map((block) => ratio((known.get(alignmentOf(block).join('\n')) ?? 1) - 1, template.pages - 1));
}

export function withSiteEvidence(
  outline: Outline,
  chances: readonly number[],
  repetition: readonly number[],
): number[] {
  const { regions, wordsIn } = surroundingsOf(outline);
  const repeatedIn = totals(outline, (block) => at(repetition, block) * at(outline.words, block).length);
  const share = (span: Span): number => ratio(repeatedIn(span), wordsIn(span));
  return chances.map((chance, block) =>
    logistic(Math.log(chance / (1 - chance)) - 2 * at(repetition, block) - 2 * share(at(regions.section, block))),
  );
}
