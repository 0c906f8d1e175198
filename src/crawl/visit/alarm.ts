import type { Visit } from '../../jobs/page-reader.js';
import { judgePage } from '../../monitor/judge.js';
import { describeProblem } from '../../monitor/verdict.js';
import { compileWrapper, type LearnedWrapper } from '../../wrapper/match.js';
import type { Alarm } from '../job.js';

/** Judges as `check` does. Values of a new shape in the old layout raise no alarm: a large site has all kinds. */
export function compileAlarm(wrapper: LearnedWrapper): (visit: Visit) => Alarm | undefined {
  const match = compileWrapper(wrapper);
  return ({ page, url, status, headers }) => {
    const { verdict, problems } = judgePage(wrapper, page, match(page), { status, headers });
    if (verdict === 'empty' || problems.every(({ code }) => code === 'shape-changed')) return undefined;
    return { verdict, reasons: problems.map(describeProblem), page: { html: page.html, url } };
  };
}
