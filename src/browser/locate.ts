import type { Page as BrowserPage, Locator } from '@playwright/test';
import { UsageError } from '../base/problem.js';
import { parseLocator } from '../wrapper/locator.js';
import type { LocatorArgument, LocatorCall } from '../wrapper/locator-calls.js';
import { playwrightHasReached } from './support.js';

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
  for (const { method, args } of calls.flatMap(inEveryPlaywright))
    target = Reflect.apply(Reflect.get(target, method), target, args.map(build));
  return target as Locator;
}

const visibility = (isVisible: LocatorArgument): LocatorCall => ({ method: 'locator', args: [`visible=${isVisible}`] });

/** A wrapper may have been recorded with a later Playwright than the one that runs it. */
function inEveryPlaywright(call: LocatorCall): LocatorCall[] {
  const { method, args } = call;
  if (method === 'visible') return [visibility(true)];
  const { visible } = (method === 'filter' && (args[0] as { visible?: boolean } | undefined)) || {};
  if (visible !== undefined) return [call, visibility(visible)];
  if (method !== 'frameLocator' || args.length || playwrightHasReached(63)) return [call];
  throw new UsageError({
    code: 'old-playwright',
    message: 'frameLocator() without a selector needs Playwright 1.63 or later.',
    next: "Update @playwright/test, or name each frame, as in frameLocator('iframe').",
  });
}
