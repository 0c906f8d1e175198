import { at, countBefore } from '../base/collections.js';
import { readSpan } from '../filter/candidates.js';
import { compileCut } from '../filter/cut.js';
import { type Tally, tallyOf } from '../filter/tally.js';
import type { Election } from '../filter/vote.js';
import { compileCss } from '../page/css.js';
import { perNode } from '../page/derived.js';
import { partsOf, type Span, spanOf } from '../page/span.js';
import { CODE_TAGS, HIDDEN_TAGS } from '../page/tags.js';
import { textOf } from '../page/text.js';
import { closest, descendants, type ElementNode, elementOf, type PageNode } from '../page/tree.js';
import { isHidden } from '../page/visibility.js';
import { compileXPath } from '../page/xpath/compile.js';
import { isAttributeNode, pageNodeOf, type XPathNode } from '../page/xpath/nodes.js';
import type { PatternDefinition } from './format.js';
import type { Pattern } from './patterns.js';

const LONGEST_NOTICE = 40;

type Select = (scope: Span) => XPathNode[];

/** A run has no element of its own. Its parent is searched once for all of its runs, and each takes its share. */
function inRuns(select: (context: ElementNode) => XPathNode[]): Select {
  const selectOnce = perNode(select);
  return ({ first, last }) => {
    const all = selectOnce(first.parent ?? first.page.root);
    const before = (order: number): number => countBefore(all.length, (i) => pageNodeOf(at(all, i)).order < order);
    return all.slice(before(first.order), before(last.last + 1));
  };
}

function compileRule({ css, xpath = '' }: NonNullable<PatternDefinition['rule']>): Select {
  const select = css === undefined ? compileXPath(xpath) : compileCss(css);
  const inRun = inRuns(select);
  return (scope) => {
    if (scope.isRun) return inRun(scope);
    // A path starts at one element, and can reach the cells that a row shares by itself.
    if (css === undefined) return select(elementOf(scope.first));
    return partsOf(scope).flatMap(({ first }) => select(elementOf(first)));
  };
}

function textsOf(selected: XPathNode, pattern: Pattern, cut: (text: string) => string[]): string[] {
  if (pattern.isRecord) return [''];
  const target = isAttributeNode(selected) ? { ...pattern, attribute: selected.name } : pattern;
  const text = readSpan(spanOf(pageNodeOf(selected)), target);
  const { type, match } = pattern.definition;
  // Pictures are content too.
  const mayLackText = (type === 'html' || type === 'markdown') && !target.attribute && match === undefined;
  return mayLackText && !text && holdsPicture(pageNodeOf(selected)) ? [''] : cut(text);
}

function holdsPicture(node: PageNode): boolean {
  return [node, ...descendants(node)].some(({ tag }) => tag === 'img');
}

/**
 * Sites hide a notice such as "Sold out" until it is true. What they hide and still mean is longer, as the text of a
 * tab is, or holds a figure, or is in an element that is never shown.
 */
function isSwitchedOff(selected: XPathNode, scope: Span): boolean {
  if (isAttributeNode(selected) || isHidden(scope.first)) return false;
  const box = closest(pageNodeOf(selected), ({ parent }) => !parent || !isHidden(parent));
  if (!box || HIDDEN_TAGS.has(box.tag) || CODE_TAGS.has(box.tag)) return false;
  const text = textOf(box, true);
  return text.length <= LONGEST_NOTICE && !/\p{N}/u.test(text);
}

/** Runs a pattern's `rule`. Hidden matches count only where there is no visible one, and a hidden notice only if `required`. */
export function compilePinned(pattern: Pattern): Election {
  const select = compileRule(pattern.definition.rule ?? {});
  const cut = compileCut({ cut: pattern.definition.match });
  const tally = (selection: readonly XPathNode[], hidden: boolean): Tally[] => {
    const tallies: Tally[] = [];
    for (const selected of selection) {
      const node = pageNodeOf(selected);
      if (isHidden(node) !== hidden) continue;
      for (const text of textsOf(selected, pattern, cut)) tallies.push(tallyOf(spanOf(node), text));
      if (tallies.length && !pattern.many) break;
    }
    return tallies;
  };
  return (scope) => {
    const selection = select(scope);
    const visible = tally(selection, false);
    if (visible.length) return visible;
    const isWanted = pattern.definition.required || pattern.attribute !== undefined || pattern.isRecord;
    return tally(isWanted ? selection : selection.filter((selected) => !isSwitchedOff(selected, scope)), true);
  };
}
