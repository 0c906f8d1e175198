import type { Page as BrowserPage } from '@playwright/test';
import { type Place, type Problem, WrapwrightError } from '../../base/problem.js';
import { activityOf } from '../../browser/activity.js';
import { firstVisible } from '../../browser/locate.js';
import { ifInTime } from '../../browser/patience.js';
import { type Capture, capturePage } from '../../browser/snapshot/capture.js';
import { runSteps } from '../../browser/steps.js';
import { escapeVariables, expandVariables, type Step } from '../../wrapper/access/access.js';
import type { ScriptLine } from './script.js';
import { type Assertion, GO_BACK } from './statements.js';

/** A step as it went in the browser. */
export interface PlayedStep {
  step: Step;
  place: Place;
  /** The page's address before and after it. */
  from: string;
  to: string;
  typesPassword: boolean;
  /** The address of the link that it clicked. */
  link?: string | undefined;
}

/** A state of the page on which assertions were made, or on which a link was clicked after some. */
export interface Stop {
  /** How many steps lead here. */
  afterSteps: number;
  url: string;
  capture: Capture;
  assertions: (Assertion & { place: Place })[];
}

interface Playback {
  steps: PlayedStep[];
  stops: Stop[];
}

const targetOf = (step: Step): string | undefined => step.click ?? step.fill ?? step.in;

/** Codegen records the click that focuses a field, each correction and the Tab to the next one. Filling needs none. */
export function withoutNeedlessSteps(lines: readonly ScriptLine[]): ScriptLine[] {
  const kept: ScriptLine[] = [];
  for (const line of lines) {
    const filled = 'step' in line ? line.step.fill : undefined;
    const isNeedless = (earlier: ScriptLine | undefined): boolean => {
      const step = earlier && 'step' in earlier ? earlier.step : undefined;
      return step !== undefined && (step.press === 'Tab' || (targetOf(step) === filled && step.press !== 'Enter'));
    };
    while (filled && isNeedless(kept.at(-1))) kept.pop();
    kept.push(line);
  }
  return kept;
}

/** Carries out the script's actions as steps on a page that is open at its first address, capturing it at each stop. */
export async function play(page: BrowserPage, lines: readonly ScriptLine[], timeout: number): Promise<Playback> {
  const steps: PlayedStep[] = [];
  const stops: Stop[] = [];
  let assertions: Stop['assertions'] = [];
  const stop = async (): Promise<void> => {
    // What never shows is reported with its line when it is not found in the snapshot.
    await Promise.all(assertions.map((assertion) => ifInTime(shown(page, assertion, timeout), timeout)));
    await (await activityOf(page)).settle(timeout);
    stops.push({ afterSteps: steps.length, url: page.url(), capture: await capturePage(page), assertions });
    assertions = [];
  };
  for (const line of lines) {
    if (!('step' in line)) {
      assertions.push(line);
      continue;
    }
    const link = line.step.click && (await ifInTime(addressAt(page, line.step.click, timeout), timeout));
    if (assertions.length || (link && stops.length)) await stop();
    const step = line.step === GO_BACK ? { goto: escapeVariables(addressBefore(steps) ?? page.url()) } : line.step;
    steps.push({ ...(await playStep(page, { ...line, step }, timeout)), link });
  }
  if (assertions.length || !stops.length) await stop();
  return { steps, stops };
}

/** Where the browser's Back button would lead. */
function addressBefore(steps: readonly PlayedStep[]): string | undefined {
  const history: string[] = [];
  for (const { from, to } of steps) {
    if (to === history.at(-1)) history.pop();
    else if (from !== to) history.push(from);
  }
  return history.at(-1);
}

function addressAt(page: BrowserPage, selector: string, timeout: number): Promise<string | undefined> {
  const read = (element: Element): string | undefined => element.closest<HTMLAnchorElement>('a[href]')?.href;
  return firstVisible(page, selector).evaluate(read, undefined, { timeout });
}

function shown(page: BrowserPage, { selector }: Assertion, timeout: number): Promise<void> {
  return firstVisible(page, selector).waitFor({ timeout });
}

async function playStep(
  page: BrowserPage,
  { step, place }: { step: Step; place: Place },
  timeout: number,
): Promise<PlayedStep> {
  const from = page.url();
  try {
    const type =
      step.fill && (await ifInTime(firstVisible(page, step.fill).getAttribute('type', { timeout }), timeout));
    await runSteps(page, [step], 'the script', timeout);
    return { step, place, from, to: page.url(), typesPassword: type === 'password' || mayTypePassword(step) };
  } catch (error) {
    if (!(error instanceof WrapwrightError)) throw error;
    const placed = (problem: Problem): Problem => ({
      ...problem,
      place,
      message: problem.message.replace(/^Step 1 of the script/, 'This action'),
    });
    throw new WrapwrightError(error.problems.map(placed), { cause: error });
  }
}

/** Judged by the field's name alone, before any page is open. */
export function mayTypePassword({ fill = '' }: Step): boolean {
  return /passw|pwd|passphrase/i.test(fill);
}

export function typedPasswords(steps: readonly PlayedStep[]): string[] {
  return steps
    .filter(({ typesPassword }) => typesPassword)
    .map(({ step }) => expandVariables(String(step.value), process.env));
}
