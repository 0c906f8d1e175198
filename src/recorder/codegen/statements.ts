import type { AnyNode } from 'acorn';
import { type Access, accessShape, escapeVariables, type Step } from '../../wrapper/access/access.js';
import { selectorKind } from '../../wrapper/access/locator.js';
import {
  type ChainLink,
  callChain,
  formatLocator,
  literalOf,
  locatorCalls,
} from '../../wrapper/access/locator-calls.js';

// These throw plain errors that say what is wrong; script.ts gives each its line.

export interface Action {
  step: Step;
}

export type ScriptSettings = Pick<Access, 'locale' | 'viewport'> & { baseURL?: string };

/** Stands for `page.goBack()` until the address before is known. */
export const GO_BACK: Step = { goto: '.' };

/** The actions that a page has too, with the selector as their first argument. */
const PAGE_ACTIONS = /^(click|check|uncheck|hover|fill|press|selectOption|waitForSelector)$/;

export interface Assertion {
  selector: string;
  /** What the element was said to show. Without it, the element as a whole is the example. */
  text?: string;
  /** The attribute that holds the text. */
  attribute?: string;
}

/** `frame('name')` and `frame({ name })` enter the frame of that name. */
function withFrameLocator(link: ChainLink): ChainLink[] {
  if (link.name === 'mainFrame') return [];
  const [given] = link.name === 'frame' ? (link.args ?? []) : [];
  if (!given) return [link];
  const name = given.type === 'ObjectExpression' ? Object(plainValue(given)).name : plainValue(given);
  if (typeof name !== 'string') throw new Error('A frame is imported by its name, or with frameLocator()');
  const value = `iframe[name=${JSON.stringify(name)}]`;
  return [{ name: 'frameLocator', args: [{ type: 'Literal', value, start: given.start, end: given.end }] }];
}

function selectorOf(root: string | undefined, links: readonly ChainLink[]): string {
  if (root !== 'page') throw new Error('Only what is done on `page` is imported, not other tabs or page objects');
  const calls = locatorCalls(links.flatMap(withFrameLocator));
  const [selector, options] = calls[0]?.args ?? [];
  const isBare = calls.length === 1 && calls[0]?.method === 'locator' && !options;
  return isBare && selectorKind(String(selector)) !== 'locator' ? filled(String(selector)) : formatLocator(calls);
}

function textIn(node: AnyNode | undefined): string {
  const value = node && literalOf(node);
  if (typeof value !== 'string') throw new Error('It needs a text that is written out, not a pattern');
  return value;
}

/** An address, key, selector or attribute, none of which can be empty. */
function filled(text: string): string {
  if (!text.trim()) throw new Error('It needs a text that is not empty');
  return text;
}

/** A step's value, in which `process.env.NAME` becomes `${NAME}`. */
function valueIn(node: AnyNode | undefined): string {
  // A fallback applies if the variable is not set now.
  if (node?.type === 'LogicalExpression' && node.operator !== '&&') {
    const value = valueIn(node.left);
    return process.env[value.slice(2, -1)] === undefined && valueIn(node.right) ? valueIn(node.right) : value;
  }
  if (node?.type === 'BinaryExpression' && node.operator === '+') return valueIn(node.left) + valueIn(node.right);
  if (node?.type === 'TemplateLiteral') {
    const { quasis, expressions } = node;
    return quasis
      .map(({ value, tail }, i) => escapeVariables(value.cooked ?? '') + (tail ? '' : valueIn(expressions[i])))
      .join('');
  }
  const { root, links = [] } = node?.type === 'MemberExpression' ? callChain(node) : {};
  const isVariable = root === 'process' && links.length === 2 && links[0]?.name === 'env';
  return isVariable ? `\${${links[1]?.name}}` : escapeVariables(textIn(node));
}

export function readAction(root: string | undefined, links: readonly ChainLink[]): Action {
  const { name, args = [] } = links.at(-1) ?? { name: '' };
  const [first] = args;
  const target = (): string => selectorOf(root, links.slice(0, -1));
  const onPage = root === 'page' ? links.map((link) => link.name).join('.') : '';
  if (onPage === 'goto') return { step: { goto: filled(valueIn(first)) } };
  if (onPage === 'goBack') return { step: GO_BACK };
  if (PAGE_ACTIONS.test(onPage) && first) {
    const action = { name: name.replace('ForSelector', 'For'), args: args.slice(1) };
    return readAction(root, [{ name: 'locator', args: [first] }, action]);
  }
  if (onPage === 'keyboard.press') return { step: { press: filled(textIn(first)) } };
  if (onPage === 'waitForTimeout' && first) return { step: { wait: Math.max(Number(literalOf(first)) || 0, 0) } };
  switch (links.length > 1 ? name : '') {
    case 'click':
      if (first) throw new Error('A step clicks plainly, without a button, key or position');
      return { step: { click: target() } };
    case 'check':
    case 'uncheck':
    case 'hover':
      return { step: { [name]: target() } };
    case 'fill':
    case 'pressSequentially':
      return { step: { fill: target(), value: valueIn(first) } };
    case 'press':
      return { step: { press: filled(textIn(first)), in: target() } };
    case 'selectOption': {
      const value =
        first?.type === 'ArrayExpression' ? first.elements.map((item) => valueIn(item ?? undefined)) : valueIn(first);
      return { step: { select: target(), value } };
    }
    case 'waitFor':
      if (first) throw new Error('A step waits only for an element to be visible');
      return { step: { wait: target() } };
    default:
      throw new Error(`There is no step for ${name}()`);
  }
}

/** `links` are `expect(locator)` and what follows it. */
export function readAssertions([expect, matcher, ...more]: readonly ChainLink[]): Assertion[] {
  const subject = expect?.args?.[0];
  if (!subject || !matcher || more.length)
    throw new Error('Only what is on the page can be an example, so .not is not imported');
  const [first, second] = matcher.args ?? [];
  const selector = (): string => {
    const { root, links } = callChain(subject);
    return selectorOf(root, links);
  };
  // A pattern says what the whole value is like.
  const unlessPattern = (node: AnyNode | null | undefined): { text?: string } =>
    node?.type === 'Literal' && node.regex ? {} : { text: textIn(node ?? undefined) };
  const texts = first?.type === 'ArrayExpression' ? first.elements : [first];
  switch (matcher.name) {
    case 'toBeVisible':
      return [{ selector: selector() }];
    case 'toContainText':
      return texts.map((text) => ({ selector: selector(), text: textIn(text ?? undefined) }));
    case 'toHaveText':
      return texts.map((text) => ({ selector: selector(), ...unlessPattern(text) }));
    case 'toHaveValue':
      return [{ selector: selector(), ...unlessPattern(first), attribute: 'value' }];
    case 'toHaveAttribute':
      return [{ selector: selector(), ...(second && unlessPattern(second)), attribute: filled(textIn(first)) }];
    default:
      throw new Error(`${matcher.name}() gives no example; assertions of text, value and visibility do`);
  }
}

/** The locale, viewport and base address among the options of a context. */
export function readSettings(options: AnyNode | undefined): ScriptSettings {
  const { locale, viewport, baseURL, ...others } = Object(options && plainValue(options));
  const other = Object.keys(others).find((name) => name !== 'storageState');
  if (other) throw new Error(`Of a context's options, only locale, viewport and baseURL are imported, not ${other}`);
  return {
    ...(locale && { locale: accessShape.locale.safeParse(locale).data }),
    ...(viewport && { viewport: accessShape.viewport.safeParse(viewport).data }),
    ...(URL.canParse(baseURL) && { baseURL }),
  };
}

function plainValue(node: AnyNode): unknown {
  if (node.type !== 'ObjectExpression') return node.type === 'Literal' ? node.value : undefined;
  return Object.fromEntries(
    node.properties.map((property) =>
      property.type === 'Property' && property.key.type === 'Identifier'
        ? [property.key.name, plainValue(property.value)]
        : ['a device', true],
    ),
  );
}
