import { withoutCredentials } from '../base/credentials.js';
import { withoutSecrets } from '../base/secrets.js';
import { count, oneLine, shorten } from '../base/wording.js';

const MOST_DETAILS = 10;
const LONGEST_LINE = 300;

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
  const more = details.length > MOST_DETAILS ? [`… and ${details.length - MOST_DETAILS} more`] : [];
  return [...details.slice(0, MOST_DETAILS).map(tidyLine), ...more];
}

export function headline({ subject, state, previous }: Alert): string {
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
  return alerts.map(paragraph).join('\n\n');
}
