import { memoised } from '../base/collections.js';
import { readSpan } from '../filter/candidates.js';
import { compileCut } from '../filter/cut.js';
import type { Filter } from '../filter/filter.js';
import { covers, partsOf, type Span, spanOf } from '../filter/instance.js';
import type { Tally } from '../filter/tally.js';
import type { Election } from '../filter/vote.js';
import { compileCss } from '../page/css.js';
import { collapseSpaces } from '../page/text.js';
import { elementOf, type PageNode } from '../page/tree.js';
import { absoluteUrl, isUrlAttribute } from '../page/urls.js';
import { isHidden } from '../page/visibility.js';
import { compileXPath } from '../page/xpath/compile.js';
import type { Pattern } from './patterns.js';

const NO_VOTERS: Filter = { voters: [] };

/** A node, and the name and value of the attribute if the rule selected one. */
interface Selected {
  node: PageNode;
  name?: string;
  text?: string;
}

function byCss(css: string): (scope: Span) => Selected[] {
  const select = compileCss(css);
  const inParents = memoised(select);
  return (scope) => {
    if (!scope.isRun) return partsOf(scope).flatMap(({ first }) => select(elementOf(first)).map((node) => ({ node })));
    const inParent = inParents(scope.first.parent ?? scope.first.page.root);
    return inParent.filter((node) => covers(scope, spanOf(node))).map((node) => ({ node }));
  };
}

function byXPath(xpath: string): (scope: Span) => Selected[] {
  const select = compileXPath(xpath);
  return (scope) => {
    const context = (scope.isRun && scope.first.parent) || elementOf(scope.first);
    const selected = select(context).map((result): Selected => {
      if (!('element' in result)) return { node: result };
      const { element, name, value } = result;
      return { node: element, name, text: isUrlAttribute(name) ? absoluteUrl(element, value) : collapseSpaces(value) };
    });
    return scope.isRun ? selected.filter(({ node }) => covers(scope, spanOf(node))) : selected;
  };
}

function textOf({ node, name, text }: Selected, pattern: Pattern): string {
  const isFlag = name !== undefined && pattern.isBoolean;
  return isFlag ? readSpan(spanOf(node), { ...pattern, attribute: name }) : (text ?? readSpan(spanOf(node), pattern));
}

/** Runs a pattern's `rule`. Hidden matches count only where there is no visible one. */
export function compilePinned(pattern: Pattern): Election {
  const { rule, match } = pattern.definition;
  const select = rule?.css === undefined ? byXPath(rule?.xpath ?? '') : byCss(rule.css);
  const cut = compileCut({ cut: match });
  return (scope) => {
    const tallies = select(scope).flatMap((selected) => {
      const { node } = selected;
      const texts = pattern.isRecord ? [''] : cut(textOf(selected, pattern));
      return texts.map(
        (text): Tally => ({ ...spanOf(node), text, voters: [], filter: NO_VOTERS, share: 1, outcome: 'taken' }),
      );
    });
    const visible = tallies.filter(({ first }) => !isHidden(first));
    return (visible.length ? visible : tallies).slice(0, pattern.many ? undefined : 1);
  };
}
