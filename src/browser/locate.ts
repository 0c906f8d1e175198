import type { Page as BrowserPage, Locator } from '@playwright/test';
import { parseLocator } from '../wrapper/access/locator.js';
import type { LocatorArgument, LocatorCall } from '../wrapper/access/locator-calls.js';
import { fillParams, type Params, placeholdersIn } from '../wrapper/access/params.js';

/** CSS, XPath or a locator as codegen writes it, with the row that fills its placeholders. */
export interface Selector {
  written: string;
  params?: Params | undefined;
}

const QUOTED = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'/g;

export function locate(page: BrowserPage, selector: string | Selector): Locator {
  const { written, params } = typeof selector === 'string' ? { written: selector, params: undefined } : selector;
  return buildLocator(page, parseLocator(written), params);
}

export function firstVisible(page: BrowserPage, selector: string | Selector): Locator {
  return locate(page, selector).locator('visible=true').first();
}

/** The locator is parsed before the cells go in, so a cell is only ever text in it. */
export function buildLocator(page: BrowserPage, calls: readonly LocatorCall[], params?: Params): Locator {
  const build = (value: LocatorArgument, isSelector = false): unknown => {
    if (Array.isArray(value)) return buildLocator(page, value, params);
    if (typeof value === 'string')
      return isSelector && params ? fillSelector(value, params) : fillParams(value, params);
    if (value instanceof RegExp)
      return new RegExp(fillParams(value.source, params, { encode: inPattern }), value.flags);
    if (typeof value !== 'object') return value;
    return Object.fromEntries(Object.entries(value).map(([name, inner]) => [name, build(inner)]));
  };
  // The parser has checked each method, its place in the chain and its arguments.
  let target: object = page;
  for (const { method, args } of calls) {
    const built = args.map((value) => build(value, method === 'locator' || method === 'frameLocator'));
    target = Reflect.apply(Reflect.get(target, method), target, built);
  }
  return target as Locator;
}

function fillSelector(selector: string, params: Params): string {
  if (!placeholdersIn(selector).length) return selector;
  const [, engine, text] = /^(.*\btext=)(?!["'/])((?:(?!>>).)*)$/.exec(selector) ?? [];
  if (text) return `${fillSelector(engine ?? '', params)}/${inPattern(fillParams(text, params).trim())}/i`;
  const isXPath = /^\s*(xpath=|\.{0,2}\/)/.test(selector);
  const inLiteral = (literal: string): string => {
    if (!placeholdersIn(literal).length) return literal;
    if (!isXPath)
      return fillParams(literal, params, { encode: (cell) => cell.replace(/["'\\]/g, '\\$&').replace(/\s/g, ' ') });
    return `concat("${fillParams(literal.slice(1, -1), params).replaceAll('"', `", '"', "`)}", "")`;
  };
  // Outside quotes a cell is a name in CSS, and a number or a string in XPath.
  const encode = (cell: string): string => {
    if (isXPath) return /^\d+$/.test(cell) ? cell : `concat("${cell.replaceAll('"', `", '"', "`)}", "")`;
    return cell.replace(/[^\w-]/gu, (mark) => `\\${mark.codePointAt(0)?.toString(16)} `);
  };
  const literals = selector.match(QUOTED) ?? [];
  const between = selector.split(QUOTED);
  return between.map((part, index) => fillParams(part, params, { encode }) + inLiteral(literals[index] ?? '')).join('');
}

/** Written as escapes, no character of a cell can end the pattern or the selector around it. */
function inPattern(cell: string): string {
  const escaped = (mark: string): string => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return cell.replace(/\s+|[^\w]/g, (mark) => (mark.trim() ? escaped(mark) : '\\s+'));
}
