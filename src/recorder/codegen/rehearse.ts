import type { Page as BrowserPage } from '@playwright/test';
import { at, maxBy } from '../../base/collections.js';
import { type Problem, UsageError } from '../../base/problem.js';
import { keepSecret } from '../../base/secrets.js';
import { quote } from '../../base/wording.js';
import { Renderer } from '../../browser/renderer.js';
import { resolveSelectors } from '../../browser/snapshot/resolve-selectors.js';
import { captureInput } from '../../jobs/snapshot/capture.js';
import { statusError } from '../../net/http-problems.js';
import { parsePage } from '../../page/parse/parse.js';
import { snapshotHtml } from '../../store/snapshots.js';
import type { WrapperFolder } from '../../store/wrapper-folder.js';
import { addressesOf, DEFAULT_TIMEOUT_MS, escapeVariables, expandVariables } from '../../wrapper/access.js';
import { type Finding, findingOf } from './findings.js';
import { mayTypePassword, play, type Stop, typedPasswords, withoutFumbling } from './playback.js';
import { type Route, routeOf } from './route.js';
import type { Script } from './script.js';

interface Visited extends Stop {
  findings: Finding[];
}

interface Rehearsal {
  route: Route;
  stops: Visited[];
  problems: Problem[];
  notices: Problem[];
}

/** Plays the script, and works out the route to the page that it says most about. */
export async function rehearse(
  { definition, folder }: WrapperFolder,
  script: Script,
  variable: string,
): Promise<Rehearsal> {
  const problems = [...script.problems];
  const lines = withoutFumbling(script.lines);
  const opening = lines[0] && 'step' in lines[0] ? lines[0].step.goto : undefined;
  const start = opening ?? escapeVariables(addressesOf(definition)[0] ?? '');
  if (!start || !lines.length) {
    const message = lines.length
      ? 'The script opens no page, and the wrapper has no url.'
      : 'The script holds nothing to import.';
    const next = 'Record a visit to a page, and assert the texts that you want.';
    throw new UsageError([...problems, { code: 'empty-script', place: { file: script.file }, message, next }]);
  }
  const signsIn = lines.some((line) => 'step' in line && mayTypePassword(line.step));
  const access = { ...definition, ...script.settings, login: signsIn ? undefined : definition.login };
  const renderer = new Renderer({ ...access, steps: undefined, each: undefined, ready: undefined }, { folder });
  const work = async (page: BrowserPage): Promise<Rehearsal> => {
    const played = await play(page, lines.slice(opening ? 1 : 0), definition.timeout ?? DEFAULT_TIMEOUT_MS);
    const { afterSteps } = maxBy(played.stops, ({ assertions }) => assertions.length) ?? at(played.stops, 0);
    const written = routeOf(start, played.steps.slice(0, afterSteps), variable);
    // Unlike a step, `url` reads no variables.
    const route = { ...written, url: expandVariables(written.url, process.env) };
    for (const password of typedPasswords(played.steps)) keepSecret(password);
    const stops: Visited[] = [];
    for (const stop of played.stops) {
      // A wrapper that stays plain must learn from what it will read.
      const isPlain = !definition.render && !route.steps.length && !route.login;
      const capture = isPlain ? await captureInput(stop.url, access, { folder }) : stop.capture;
      stops.push({ ...stop, capture, findings: await findingsAt({ ...stop, capture }, page, problems) });
    }
    const unused = played.steps[afterSteps];
    const message = 'The actions from here on are not steps: they come after the page with the most assertions.';
    return { route, stops, problems, notices: unused ? [{ code: 'later-actions', place: unused.place, message }] : [] };
  };
  try {
    return await renderer.withPage(expandVariables(start, process.env), {}, (page, { url, status }) =>
      status < 400 || signsIn ? work(page) : Promise.reject(statusError(url, status)),
    );
  } finally {
    await renderer.close();
  }
}

async function findingsAt({ capture, assertions }: Stop, page: BrowserPage, problems: Problem[]): Promise<Finding[]> {
  const html = snapshotHtml(capture);
  const { elements } = parsePage(html);
  const matches = await resolveSelectors(
    html,
    assertions.map(({ selector }) => selector),
    page,
  );
  return assertions.flatMap((assertion, index) => {
    const findings = at(matches, index).flatMap((match) => findingOf(at(elements, match), assertion) ?? []);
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
