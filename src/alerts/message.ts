import { parse } from 'tldts';
import { withoutCredentials } from '../base/credentials.js';
import { withoutSecrets } from '../base/secrets.js';
import { count, oneLine, shorten } from '../base/wording.js';

/** Slack cuts long messages, and a person reads only the first few. The webhook's `alerts` list holds them all. */
const MOST_LISTED = 20;
const MOST_DETAILS = 10;
const LONGEST_LINE = 300;
const ZERO_WIDTH_SPACE = '\u200b';
/** In `ads.example.com`, `.example` and `.com`. Chat services link a name that ends in a real top-level domain. */
const DOTTED_ENDING = /\.(xn--[\w-]+|\p{L}{2,})/gu;

export const HEALTHY = 'ok';

export interface Alert {
  /** The wrapper or page that it is about. */
  subject: string;
  /** A verdict, `error`, `finding` or `changes`. */
  state: string;
  /** The state before. A finding has none. */
  previous?: string;
  details: string[];
  /** When it was noticed, as an ISO date. */
  time: string;
}

/** Text from a page or a command line as one short line, without the credentials of any addresses in it. */
export function tidyLine(text: string): string {
  // A cut can leave half of an emoji, and a strict JSON reader would refuse the message on every run.
  return shorten(withoutCredentials(oneLine(withoutSecrets(text)).trim()), LONGEST_LINE).replace(/\p{Surrogate}/gu, '');
}

export function tidyDetails(details: readonly string[] = []): string[] {
  return firstOf(details, MOST_DETAILS, tidyLine);
}

function firstOf<T>(items: readonly T[], most: number, show: (item: T) => string): string[] {
  const more = items.length > most ? [`… and ${items.length - most} more`] : [];
  return [...items.slice(0, most).map(show), ...more];
}

function headline({ subject, state, previous }: Alert): string {
  if (previous === undefined) return `${subject}: new ${state}`;
  return `${subject}: ${state === HEALTHY ? 'recovered' : state} (was ${previous})`;
}

export function alertTitle(alerts: readonly Alert[]): string {
  const [first] = alerts;
  return `[Wrapwright] ${first && alerts.length === 1 ? headline(first) : count(alerts.length, 'alert')}`;
}

export function alertText(alerts: readonly Alert[]): string {
  const paragraph = (alert: Alert): string =>
    [headline(alert), ...alert.details.map((line) => `  - ${line}`)].join('\n');
  return firstOf(alerts, MOST_LISTED, paragraph).join('\n\n');
}

/** Chat services show `text` and ignore `alerts`; programs do the opposite. */
export function webhookBody(alerts: readonly Alert[]): object {
  const text = inertInChat(`[Wrapwright] ${alertText(alerts)}`);
  return { version: 1, text, mrkdwn: false, parse: 'none', unfurl_links: false, unfurl_media: false, alerts };
}

/** Slack's own markup starts with `<`. Services that copy its webhooks also act on `@name`, `[a](b)` and bare addresses. */
function inertInChat(text: string): string {
  return text
    .replace(DOTTED_ENDING, (ending) => (parse(`host${ending}`).isIcann ? ZERO_WIDTH_SPACE + ending : ending))
    .replace(/@|:(?=\/\/)|\](?=\()|\bwww(?=\.)/gi, `$&${ZERO_WIDTH_SPACE}`)
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;');
}
