import { compile, type Options } from 'css-select';
import { messageOf, UsageError } from '../base/problem.js';
import { quote } from '../base/words.js';
import { attribute, descendants, type ElementNode, isElement, type PageNode, rawText, siblingElement } from './tree.js';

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

/** The test for a selector, or nothing if it cannot be read. Browsers skip such rules in a style sheet. */
export function tryCompileCss(selector: string): ElementTest | undefined {
  try {
    return compile(selector, { adapter, relativeSelector: false });
  } catch {
    return undefined;
  }
}

/** Compiles once; the result gives the matches below a scope, in page order. `:scope` and a leading `>` work. */
export function compileCss(selector: string): (scope: ElementNode) => ElementNode[] {
  let current: ElementNode | undefined;
  const isRelative = /:scope\b|^\s*>/.test(selector);
  const anchored = selector.replace(/^\s*>/, ':scope >').replace(/:scope\b/g, ':in-scope');
  let test: ElementTest;
  try {
    if (!selector.trim()) throw new Error('It is empty');
    const pseudos = { 'in-scope': (element: ElementNode): boolean => element === current };
    test = compile(anchored, { adapter, pseudos, relativeSelector: false, cacheResults: !isRelative });
  } catch (error) {
    throw new UsageError({
      code: 'bad-selector',
      message: `${quote(selector)} is not a CSS selector. ${messageOf(error)}.`,
      next: "Copy it from the browser's inspector, and put it in quotes.",
    });
  }
  return (scope) => {
    current = scope.parent ? scope : scope.page.elements[0];
    const elements = scope.parent ? descendants(scope).filter(isElement) : scope.page.elements;
    return (isRelative && current ? [current, ...elements.filter((e) => e !== current)] : elements).filter(test);
  };
}

export function selectAll(scope: ElementNode, selector: string): ElementNode[] {
  return compileCss(selector)(scope);
}
