import type { Page as BrowserPage } from '@playwright/test';
import { at } from '../../base/collections.js';
import { type Problem, UsageError } from '../../base/problem.js';
import { keepSecret } from '../../base/secrets.js';
import { quote } from '../../base/wording.js';
import { Renderer } from '../../browser/renderer.js';
import type { Capture } from '../../browser/snapshot/capture.js';
import { resolveSelectors } from '../../browser/snapshot/resolve-selectors.js';
import { statusError } from '../../net/http-problems.js';
import { parsePage } from '../../page/parse/parse.js';
import type { Page } from '../../page/tree.js';
import { snapshotHtml } from '../../store/snapshots.js';
import {
  type Access,
  addressesOf,
  DEFAULT_TIMEOUT_MS,
  escapeVariables,
  expandVariables,
} from '../../wrapper/access/access.js';
import type { Finding } from '../editing/reading.js';
import { findingOf } from './findings.js';
import { mayTypePassword, type PlayedStep, play, type Stop, typedPasswords, withoutNeedlessSteps } from './playback.js';
import type { ScriptLine } from './script.js';
import { GO_BACK } from './statements.js';

/** A state of the page that a test came to. */
export interface Visit extends Stop {
  /** The test's first address, and all that it did from there. */
  start: string;
  steps: readonly PlayedStep[];
  page: Page;
}

export const treeOf = (capture: Capture): Page => parsePage(snapshotHtml(capture));

/** As in Playwright, a relative address is resolved against the base, and not against the open page. */
function withWholeAddress(line: ScriptLine, base: string | undefined): ScriptLine {
  const address = 'step' in line && line.step !== GO_BACK ? line.step.goto : undefined;
  if (!address || !base || address.includes('${')) return line;
  return { ...line, step: { goto: URL.parse(address, base)?.href ?? address } };
}

function startOf([first]: readonly ScriptLine[], access: Access): string {
  const opening = first && 'step' in first ? first.step.goto : undefined;
  const start = opening ?? escapeVariables(addressesOf(access)[0] ?? '');
  if (/^(https?:|\$\{)/i.test(start)) return start;
  throw new UsageError({
    code: start ? 'bad-url' : 'empty-script',
    place: first?.place,
    message: start
      ? 'This address is relative, and no base is known.'
      : 'The test opens no page, and the wrapper has no url.',
    next: start ? 'Give the site as --base-url https://host.' : 'Begin it with page.goto().',
  });
}

/** Plays one test in a browser of its own. */
export async function playTest(test: readonly ScriptLine[], given: Access, folder: string): Promise<Visit[]> {
  const base = given.settings?.baseURL ?? addressesOf(given).find((url) => URL.canParse(url));
  const lines = withoutNeedlessSteps(test).map((line) => withWholeAddress(line, base));
  const start = startOf(lines, given);
  const opens = lines[0] && 'step' in lines[0] && lines[0].step.goto !== undefined;
  const signsIn = lines.some((line) => 'step' in line && mayTypePassword(line.step));
  const access = { ...given, login: signsIn ? undefined : given.login };
  const renderer = new Renderer({ ...access, steps: undefined, each: undefined, ready: undefined }, { folder });
  const work = async (page: BrowserPage): Promise<Visit[]> => {
    const { steps, stops } = await play(page, lines.slice(opens ? 1 : 0), access.timeout ?? DEFAULT_TIMEOUT_MS);
    for (const password of typedPasswords(steps)) keepSecret(password);
    return stops.map((stop) => ({ ...stop, start, steps, page: treeOf(stop.capture) }));
  };
  try {
    return await renderer.withPage(expandVariables(start, process.env), {}, (page, { url, status }) =>
      status < 400 || signsIn ? work(page) : Promise.reject(statusError(url, status)),
    );
  } finally {
    await renderer.close();
  }
}

/** What the assertions of a visit point at. One that points at nothing adds to `problems`. */
export async function findingsAt(
  { page, assertions }: Visit,
  blank: BrowserPage,
  problems: Problem[],
): Promise<Finding[]> {
  const selectors = assertions.map(({ selector }) => selector);
  const matches = await resolveSelectors(page.html, selectors, blank);
  return assertions.flatMap((assertion, index) => {
    const findings = at(matches, index).flatMap((match) => findingOf(at(page.elements, match), assertion) ?? []);
    if (findings.length) return findings.slice(0, 1);
    const what = at(matches, index).length
      ? 'does not show what was asserted, or that is a secret'
      : 'is not on the page';
    const next = 'It was left out. If the page has changed since, record it again.';
    problems.push({
      code: 'example-not-found',
      place: assertion.place,
      message: `${quote(assertion.selector, 100)} ${what}.`,
      next,
    });
    return [];
  });
}
