import { compile, type Options } from 'css-select';
import { type AttributeSelector, isTraversal, parse, type Selector, SelectorType } from 'css-what';
import nthCheck from 'nth-check';
import { memoised } from '../base/collections.js';
import { messageOf, UsageError } from '../base/problem.js';
import { quote } from '../base/wording.js';
import { placeAmongElements, placeAmongSameTag } from './places.js';
import { attribute, classesOf, type ElementNode, isElement, type PageNode, rawText, siblingElement } from './tree.js';

export type ElementTest = (element: ElementNode) => boolean;

const adapter: NonNullable<Options<PageNode, ElementNode>['adapter']> = {
  isTag: (node): node is ElementNode => !node.isText && node.parent !== undefined,
  getAttributeValue: attribute,
  getChildren: (node) => (node.isText ? [] : node.children),
  getName: (element) => element.tag.toLowerCase(),
  getParent: (element) => element.parent ?? null,
  getSiblings: (node) => node.parent?.children ?? [node],
  prevElementSibling: (node) => siblingElement(node, -1) ?? null,
  getText: rawText,
  hasAttrib: (element, name) => attribute(element, name) !== undefined,
  removeSubsets: (nodes) => nodes,
};

/** Nobody has touched a stored page, so `.skip-link:not(:focus)` matches. */
const UNTOUCHED = /^(focus|focus-within|focus-visible|target|popover-open)$/;
const NTH = /^nth-(last-)?(child|of-type)$/;

/**
 * css-select walks the siblings for each `:nth-child()` and `~`, which is quadratic on a long list, and compiles a
 * regular expression for each class. These, and `:scope`, are handed to it as pseudo-classes of our own.
 */
function compileList(list: Selector[][], isScope?: ElementTest): ElementTest {
  const pseudos: Record<string, ElementTest> = {};
  const own = (test: ElementTest): Selector => {
    const name = `own-${Object.keys(pseudos).length}`;
    pseudos[name] = test;
    return { type: SelectorType.Pseudo, name, data: null };
  };
  const rewritePart = (part: Selector): Selector => {
    if (isClass(part)) return own((element) => hasClass(element, part.value));
    if (part.type !== SelectorType.Pseudo) return part;
    const { name, data } = part;
    if (Array.isArray(data)) return { ...part, data: data.map((inner) => inner.map(rewritePart)) };
    if (data && NTH.test(name) && !/\sof\s/.test(data)) return own(nthTest(name, data));
    if (name === 'scope' && isScope) return own(isScope);
    return UNTOUCHED.test(name) ? own(() => false) : part;
  };
  const rewrite = (selector: Selector[]): Selector[] => {
    const split = isScope ? -1 : selector.findLastIndex(({ type }) => type === SelectorType.Sibling);
    const right = selector.slice(split + 1).map(rewritePart);
    return split < 0 ? right : [own(afterSibling(compileList([selector.slice(0, split)]))), ...right];
  };
  if (!list.length || list.some((selector) => selector.findLastIndex(isTraversal) === selector.length - 1)) {
    throw new Error('It is not complete');
  }
  // css-select remembers which ancestors match, and that changes with the scope.
  return compile(list.map(rewrite), { adapter, pseudos, relativeSelector: false, cacheResults: !isScope });
}

function isClass(part: Selector): part is AttributeSelector {
  return part.type === SelectorType.Attribute && part.name === 'class' && part.ignoreCase === 'quirks';
}

function hasClass(element: ElementNode, name: string): boolean {
  return (attribute(element, 'class')?.includes(name) ?? false) && classesOf(element).includes(name);
}

function nthTest(name: string, formula: string): ElementTest {
  const holds = nthCheck(formula);
  const placeOf = name.endsWith('child') ? placeAmongElements : placeAmongSameTag;
  const isFromEnd = name.includes('last');
  return (element) => {
    const { index, total } = placeOf(element);
    return holds(isFromEnd ? total - 1 - index : index);
  };
}

function afterSibling(test: ElementTest): ElementTest {
  const firstIn = memoised((parent: ElementNode) => parent.children.findIndex((child) => !child.isText && test(child)));
  return ({ parent, index }) => parent !== undefined && firstIn(parent) >= 0 && firstIn(parent) < index;
}

/** The test for a selector, or nothing if it cannot be read. Browsers skip such rules in a style sheet. */
export function tryCompileCss(selector: string | Selector[][]): ElementTest | undefined {
  try {
    return compileList(typeof selector === 'string' ? parse(selector) : selector);
  } catch {
    return undefined;
  }
}

const SCOPE: Selector = { type: SelectorType.Pseudo, name: 'scope', data: null };

function mentionsScope(part: Selector): boolean {
  if (part.type !== SelectorType.Pseudo) return false;
  return Array.isArray(part.data) ? part.data.flat().some(mentionsScope) : part.name === 'scope';
}

/** Compiles once; the result gives the matches below a scope, in page order. `:scope` and a leading `>` work. */
export function compileCss(selector: string): (scope: ElementNode) => ElementNode[] {
  let current: ElementNode | undefined;
  let isRelative: boolean;
  let test: ElementTest;
  try {
    const list = parse(selector.trim()).map((parts) =>
      parts[0]?.type === SelectorType.Child ? [SCOPE, ...parts] : parts,
    );
    isRelative = list.flat().some(mentionsScope);
    test = compileList(list, isRelative ? (element): boolean => element === current : undefined);
  } catch (error) {
    throw new UsageError({
      code: 'bad-selector',
      message: `${quote(selector)} is not a CSS selector. ${messageOf(error)}.`,
      next: "Copy it from the browser's inspector, and put it in quotes.",
    });
  }
  return (scope) => {
    if (!scope.parent) {
      current = scope.page.elements[0];
      return scope.page.elements.filter(test);
    }
    current = scope;
    return scope.page.nodes
      .slice(scope.order + (isRelative ? 0 : 1), scope.last + 1)
      .filter(isElement)
      .filter(test);
  };
}

export function selectAll(scope: ElementNode, selector: string): ElementNode[] {
  return compileCss(selector)(scope);
}
