import { quote } from '../base/wording.js';
import { type Page, rawText } from '../page/tree.js';
import { type Meaning, phraseIn } from '../text/phrases.js';
import { collapseSpaces } from '../text/spaces.js';
import type { Baseline } from '../wrapper/baseline.js';
import { asksForConsent, isGate } from './gates.js';
import { showsPasswordField, stands, visibleText } from './layout.js';
import { type Judgement, type PageAnswer, pageVerdict } from './verdict.js';

/** A page that stands in the way says little. With more visible text, it only mentions a captcha or offers a login. */
const LONGEST_NOTICE = 1500;

const CHALLENGE_MARKUP =
  /challenge-form|cf[-_]chl|captcha-delivery\.com|px-captcha|_Incapsula_Resource|awswaf\.com|anubis_challenge/;
const BLOCKING_STATUSES = [403, 429, 451];

/** The page's title and its main heading. */
function titlesOf({ elements }: Page): string[] {
  const titles = ['title', 'h1'].flatMap((name) => elements.find(({ tag }) => tag === name) ?? []);
  return titles.map((title) => collapseSpaces(rawText(title)));
}

interface Suspicion {
  page: Page;
  titles: string[];
  /** Whether the patterns have found something wrong. If not, only a title can tell of an obstacle. */
  isAmiss: boolean;
}

const isNotice = (page: Page): boolean => visibleText(page).length <= LONGEST_NOTICE;

function noticeOf({ page, titles, isAmiss }: Suspicion, meaning: Meaning): string | undefined {
  const title = titles.find((text) => phraseIn(text, meaning));
  if (!(title || isAmiss) || !isNotice(page)) return undefined;
  return title ?? phraseIn(visibleText(page), meaning);
}

function asksForLogin({ page, titles, isAmiss }: Suspicion, baseline: Baseline | undefined): boolean {
  const isNamed = [...titles, URL.parse(page.url ?? '')?.pathname ?? ''].some((text) => phraseIn(text, 'signIn'));
  if (!isNamed && !isAmiss) return false;
  const isUsual = Object.values(baseline?.layouts ?? {}).some(({ password }) => password);
  if (showsPasswordField(page)) return isUsual ? isNamed && isAmiss : isNamed || isNotice(page);
  // Some sites ask for the name first, or only link to their login.
  return isNamed && isAmiss && isNotice(page);
}

function challengeOf(suspicion: Suspicion, { headers }: PageAnswer): string | undefined {
  if (headers['cf-mitigated'] || headers['x-amzn-waf-action']) return 'The answer is marked as a bot challenge.';
  const notice = noticeOf(suspicion, 'challenge');
  if (notice) return `The page is a challenge or a refusal: ${quote(notice)}.`;
  const { page, isAmiss } = suspicion;
  return isAmiss && isNotice(page) && CHALLENGE_MARKUP.test(page.html) ? 'The page is a bot challenge.' : undefined;
}

/** A gate takes the place of the whole page, so the site's frame is gone. */
function gateOf({ page, isAmiss }: Suspicion, baseline: Baseline | undefined): Judgement | undefined {
  if (!isAmiss) return undefined;
  const hasFrame = Object.values(baseline?.layouts ?? {}).some(
    (layout) => layout.landmarks.length && stands(layout, page),
  );
  if ((isNotice(page) || !hasFrame) && asksForConsent(page))
    return pageVerdict(
      'blocked',
      'consent-wall',
      'The page asks for consent. Accept it in a step, or send its cookie.',
    );
  return !hasFrame && isNotice(page) && isGate(page)
    ? pageVerdict('blocked', 'challenge', 'The page is a bot challenge or another gate.')
    : undefined;
}

/** What stands in place of the page that was asked for, if anything. */
export function obstacleOf(
  page: Page,
  answer: PageAnswer,
  isAmiss: boolean,
  baseline?: Baseline,
): Judgement | undefined {
  const { status } = answer;
  const suspicion = { page, titles: titlesOf(page), isAmiss: isAmiss || status >= 400 };
  const answered = `The site answered with status ${status}.`;
  const challenge = challengeOf(suspicion, answer);
  if (challenge) return pageVerdict('blocked', 'challenge', status < 400 ? challenge : `${challenge} ${answered}`);
  if (status === 401) return pageVerdict('logged-out', 'login-wall', answered);
  if ((status < 400 || status === 403) && asksForLogin(suspicion, baseline))
    return pageVerdict('logged-out', 'login-wall', 'The page asks for a login.');
  if (status >= 300)
    return pageVerdict(BLOCKING_STATUSES.includes(status) ? 'blocked' : 'unreachable', 'http-status', answered);
  const outage = noticeOf(suspicion, 'outage');
  return outage
    ? pageVerdict('unreachable', 'error-page', `The page is an error notice: ${quote(outage)}.`)
    : gateOf(suspicion, baseline);
}
