import type * as Acorn from 'acorn';
import { onDemand } from '../../base/on-demand.js';
import { messageOf, UsageError } from '../../base/problem.js';
import { quote } from '../../base/wording.js';
import { callChain, type LocatorCall, locatorCalls } from './locator-calls.js';

type SelectorKind = 'css' | 'xpath' | 'locator';

const acorn = onDemand<typeof Acorn>('acorn');

const CALL = /^\s*(?:await\s+)?(?:page\s*\.\s*)?(?:getBy\w*|locator|frameLocator)\s*\(/;
const XPATH =
  /^\s*(?:xpath=|\.{0,2}\/|\.\.?\s*$|\(|id\(|(?:ancestor|child|descendant|following|parent|preceding|self)[\w-]*::)/;
/** What only Playwright understands in a selector string. */
const PLAYWRIGHT_SYNTAX =
  /^\s*(?:css|text|role|id|data-testid)=|>>|:(?:has-text|text(?:-is|-matches)?|nth-match|near|above|below|(?:left|right)-of)\(|:visible\b/;
const QUOTED = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'/g;

/** CSS and XPath need no browser. A locator does. */
export function selectorKind(selector: string): SelectorKind {
  if (CALL.test(selector) || PLAYWRIGHT_SYNTAX.test(selector.replace(QUOTED, '""'))) return 'locator';
  return XPATH.test(selector) ? 'xpath' : 'css';
}

/** The expression of an XPath selector, without Playwright's prefix. */
export function bareXPath(selector: string): string {
  return selector.trim().replace(/^xpath=/, '');
}

/** Any selector as the calls that make its Playwright locator. The text is parsed, never run. */
export function parseLocator(selector: string): LocatorCall[] {
  if (!CALL.test(selector)) {
    return [
      { method: 'locator', args: [selectorKind(selector) === 'xpath' ? `xpath=${bareXPath(selector)}` : selector] },
    ];
  }
  try {
    const { body } = acorn().parse(selector.replace(/^\s*await\s/, ''), { ecmaVersion: 'latest' });
    const [statement] = body;
    if (body.length > 1 || statement?.type !== 'ExpressionStatement') throw new Error('It must be one expression');
    return locatorCalls(callChain(statement.expression).links);
  } catch (error) {
    throw new UsageError({
      code: 'bad-selector',
      message: `${quote(selector, 100)} is not a Playwright locator. ${messageOf(error)}.`,
      next: "Write it as codegen does: getByRole('link', { name: 'Next' }).",
    });
  }
}
