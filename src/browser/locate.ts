import type { Page as BrowserPage, Locator } from '@playwright/test';
import { parseLocator } from '../wrapper/locator.js';
import type { LocatorArgument, LocatorCall } from '../wrapper/locator-calls.js';

/** The Playwright locator for CSS, XPath or a locator as codegen writes it. */
export function locate(page: BrowserPage, selector: string): Locator {
  return buildLocator(page, parseLocator(selector));
}

export function buildLocator(page: BrowserPage, calls: readonly LocatorCall[]): Locator {
  const build = (value: LocatorArgument): unknown => {
    if (Array.isArray(value)) return buildLocator(page, value);
    if (typeof value !== 'object' || value instanceof RegExp) return value;
    return Object.fromEntries(Object.entries(value).map(([name, inner]) => [name, build(inner)]));
  };
  // The parser has checked each method, its place in the chain and its arguments.
  let target: object = page;
  for (const { method, args } of calls) target = Reflect.apply(Reflect.get(target, method), target, args.map(build));
  return target as Locator;
}
