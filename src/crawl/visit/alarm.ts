import { withoutSecrets } from '../../base/secrets.js';
import type { Visit } from '../../inputs/visit.js';
import { judgePage } from '../../monitor/judge.js';
import { describeProblem } from '../../monitor/verdict.js';
import type { LearnedWrapper, Match } from '../../wrapper/match.js';
import type { Alarm } from '../job.js';

/** Judges as `check` does. Values of a new shape in the old layout raise no alarm: a large site has all kinds. */
export function alarmOf(wrapper: LearnedWrapper, visit: Visit, matches: readonly Match[]): Alarm | undefined {
  const { page, url, status, headers } = visit;
  const { verdict, problems } = judgePage(wrapper, page, matches, { status, headers });
  if (verdict === 'empty' || problems.every(({ code }) => code === 'shape-changed')) return undefined;
  return { verdict, reasons: problems.map(describeProblem), page: { html: withoutSecrets(page.html), url } };
}
