import type { Page as BrowserPage, Locator } from '@playwright/test';
import { WrapwrightError } from '../base/problem.js';
import { quote } from '../base/wording.js';
import { shownUrl } from '../net/http-problems.js';
import type { Step } from '../wrapper/access.js';
import { fillParams, type Params } from '../wrapper/params.js';
import { activityOf } from './activity.js';
import { scrollToEnd } from './in-page/activity.js';
import { locate } from './locate.js';
import { fromEnvironment, navigate, webAddress } from './navigate.js';
import { ifInTime, reasonOf } from './patience.js';

/** A list that never ends stops here, unless the step sets `most`. */
const MOST_ROUNDS = 200;

export function firstVisible(page: BrowserPage, selector: string): Locator {
  return locate(page, selector).locator('visible=true').first();
}

/** Runs the steps in turn, and lets the page settle. `key` names their list in wrapper.yaml, for messages. */
export async function runSteps(
  page: BrowserPage,
  steps: readonly Step[],
  key: string,
  timeout: number,
  params?: Params,
): Promise<void> {
  for (const [index, step] of steps.entries()) {
    try {
      await runStep(page, step, timeout, params);
    } catch (error) {
      if (error instanceof WrapwrightError) throw error;
      throw stepError(page, step, `Step ${index + 1} of ${key}`, error);
    }
  }
  if (steps.length) await (await activityOf(page)).settle(timeout);
}

async function runStep(page: BrowserPage, step: Step, timeout: number, params?: Params): Promise<unknown> {
  const values = [step.value ?? []].flat().map((value) => fillParams(value, params, { otherwise: fromEnvironment }));
  const options = { timeout };
  if (step.goto) return navigate(page, webAddress(step.goto, page.url(), params), timeout);
  if (step.click && step.until) return clickUntilGone(page, firstVisible(page, step.click), step.most, timeout);
  if (step.click) return locate(page, step.click).click(options);
  if (step.fill) return locate(page, step.fill).fill(values.join(''), options);
  if (step.select) return locate(page, step.select).selectOption(values, options);
  if (step.check) return locate(page, step.check).check(options);
  if (step.uncheck) return locate(page, step.uncheck).uncheck(options);
  if (step.hover) return locate(page, step.hover).hover(options);
  if (step.press) return step.in ? locate(page, step.in).press(step.press, options) : page.keyboard.press(step.press);
  if (step.scroll) return scrollUntilStill(page, step.most, timeout);
  if (typeof step.wait === 'string') return firstVisible(page, step.wait).waitFor(options);
  return page.waitForTimeout(step.wait ?? 0);
}

async function clickUntilGone(page: BrowserPage, button: Locator, most = MOST_ROUNDS, timeout: number): Promise<void> {
  const activity = await activityOf(page);
  for (let round = 0; round < most; round++) {
    await activity.settle(timeout);
    // Many sites leave the button in place at the end, and disable it.
    if (!(await button.isVisible()) || (await button.isDisabled({ timeout }))) return;
    await button.click({ timeout });
  }
}

async function scrollUntilStill(page: BrowserPage, most = MOST_ROUNDS, timeout: number): Promise<void> {
  const activity = await activityOf(page);
  let before: string | undefined;
  for (let round = 0; round < most; round++) {
    await activity.settle(timeout);
    const extent = await ifInTime(page.evaluate(scrollToEnd), timeout);
    if (extent === before) return;
    before = extent;
  }
}

/** Names the step as it is written, so that a value from the environment is never shown. */
function stepError(page: BrowserPage, step: Step, name: string, error: unknown): WrapwrightError {
  const [action, target] = Object.entries(step)[0] ?? [];
  const reason = reasonOf(error);
  const matches = /strict mode violation.* (\d+) elements/.exec(reason)?.[1];
  const [why, next] = matches
    ? [`It matches ${matches} elements.`, 'Narrow the selector, or end a locator with .first().']
    : /^Timeout/.test(reason)
      ? ['No such element was ready in time.', 'Check the selector on the page, or raise `timeout` in wrapper.yaml.']
      : [reason, 'Check the step against the page.'];
  const where = /^https?:/.test(page.url()) ? ` on ${shownUrl(page.url())}` : '';
  const message = `${name} (${action} ${quote(String(target), 100)}) failed${where}. ${why}`;
  return new WrapwrightError({ code: 'step-failed', message, next });
}
