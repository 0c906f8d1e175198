import { at, countBefore } from '../../base/collections.js';
import { commonAncestor, type ElementNode, isElement, type PageNode } from '../../page/tree.js';
import { toSafeHtml } from '../../page/write/safe-html.js';
import type { Judgement } from './judge.js';
import { keptNodes } from './kept-nodes.js';
import { inherit, totals } from './outline.js';
import { noiseReason } from './roles.js';
import { isUnseen } from './unseen.js';

const MOSTLY = 0.5;
/** An element is walked for each passage in it, which would take time of the square of a very wide one. */
const MOST_CHILDREN_WALKED = 1000;

/** Neighbouring blocks and images that share a verdict. */
export interface Passage {
  /** Safe HTML. */
  html: string;
  /** Why it is removed, if it is. */
  reason: string | undefined;
  /** The rule that decided against the model's chance, if one did. */
  rule: string | undefined;
  words: number;
  /** The model's mean chance that its words are content. */
  chance: number;
}

interface Piece {
  first: PageNode;
  last: PageNode;
  reason: string | undefined;
  rule?: string;
  words: number;
  content: number;
}

/** The plainest evidence against each block. The model weighs all of it at once. */
function reasonsOf({ outline, kept, repetition }: Judgement): (block: number) => string {
  const keptIn = totals(outline.blocks, ({ index }) => Number(kept[index]));
  // A name on a region that holds content, as in `page has-sidebar`, is not about its noise.
  const roles = inherit(outline, 0, (above, region) => (keptIn(region) ? 0 : above | region.roles));
  const keptTexts = new Set(outline.blocks.filter(({ index }) => kept[index]).map(({ text }) => text));
  const [start, end] = [kept.indexOf(true), kept.lastIndexOf(true)];
  return (block) => {
    const { isHidden, nodes, text, linkShare, home } = at(outline.blocks, block);
    const named = noiseReason(roles(home));
    if (named) return named;
    if ((repetition?.[block] ?? 0) >= MOSTLY) return 'repeated across the site';
    if (isHidden || nodes.every(isUnseen)) return 'hidden';
    if (keptTexts.has(text)) return 'second copy';
    if (linkShare >= MOSTLY) return 'mostly links';
    return block < start || block > end ? 'outside the content' : 'unlike the content around it';
  };
}

function ruleAgainstChance({ chances, bar, kept }: Judgement, block: number, isShown: boolean): string | undefined {
  if (isShown === at(chances, block) >= bar) return undefined;
  if (!isShown) return 'ads, consent notices, comments, hidden text and second copies always go';
  return kept[block] ? 'a heading, code or a short passage stays with the text around it' : 'the headline always stays';
}

/** The element whose tag gives a passage its form, or else those of its children that hold the passage. */
function nodesAround(first: PageNode, last: PageNode): PageNode[] {
  const holder = commonAncestor(first, last);
  const table = holder.tag === 'tr' ? holder.parent?.parent : undefined;
  const isWide = ({ children }: ElementNode): boolean => children.length > MOST_CHILDREN_WALKED;
  if (!isWide(holder)) return [table && !table.children.filter(isElement).some(isWide) ? table : holder];
  const { children } = holder;
  const from = countBefore(children.length, (index) => at(children, index).last < first.order);
  const to = countBefore(children.length, (index) => at(children, index).order <= last.last);
  return children.slice(from, to);
}

/** The whole page in order, cut where the verdict or its reason changes. */
export function passagesOf(judgement: Judgement): Passage[] {
  const { outline, chances } = judgement;
  const { shown, media } = keptNodes(judgement);
  const reasonOf = reasonsOf(judgement);
  const pieces: Piece[] = outline.blocks.map(({ nodes, size: words }, block) => {
    const reason = shown[block] ? undefined : reasonOf(block);
    return {
      first: at(nodes, 0),
      last: at(nodes, nodes.length - 1),
      reason,
      rule: ruleAgainstChance(judgement, block, !reason),
      words,
      content: words * at(chances, block),
    };
  });
  for (const [image, reason] of media) pieces.push({ first: image, last: image, reason, words: 0, content: 0 });
  const runs: Piece[] = [];
  for (const piece of pieces.sort((a, b) => a.first.order - b.first.order)) {
    const run = runs.at(-1);
    if (run && piece.last.order < run.last.order) continue;
    if (!run || run.reason !== piece.reason || run.rule !== piece.rule) runs.push(piece);
    else Object.assign(run, { last: piece.last, words: run.words + piece.words, content: run.content + piece.content });
  }
  return runs.map(({ first, last, reason, rule, words, content }) => {
    const skip = (node: PageNode): boolean => node.last < first.order || node.order > last.last;
    const html = toSafeHtml(nodesAround(first, last), { skip, withHidden: true });
    return { html, reason, rule, words, chance: words && content / words };
  });
}
