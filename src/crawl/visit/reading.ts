import { parseAddress } from '../../dust/urls/address.js';
import { isConcept } from '../../filter/features/concepts.js';
import type { Visit } from '../../inputs/visit.js';
import { extractionOf } from '../../jobs/extract.js';
import { absoluteUrl } from '../../page/urls.js';
import type { Data } from '../../wrapper/data.js';
import { compileWrapper } from '../../wrapper/match.js';
import { allPatterns } from '../../wrapper/patterns.js';
import type { FailedOutcome, Job, Link, PageOutcome } from '../job.js';
import type { PlannedWrapper } from '../plan.js';
import { alarmOf } from './alarm.js';
import { statusFailure } from './failures.js';
import { isEmpty, likenessOf } from './page-identity.js';

/** The site turns the crawl away. Other error statuses are about one page, or pass. */
const REFUSING_STATUSES = new Set([401, 403, 451]);

export type Reading = (job: Job, visit: Visit) => PageOutcome | FailedOutcome;

/** Compiles once; the result gives all that the crawl needs to know of a page. */
export function compileReading(wrapper: PlannedWrapper): Reading {
  const match = compileWrapper(wrapper);
  const followed = Object.entries(wrapper.follow).map(([path, target]) => ({ names: path.split('.'), target }));
  const linkPatterns = allPatterns(wrapper.definition).filter(
    ({ attribute, path }) => attribute === 'href' || wrapper.follow[path],
  );
  const linkNames = new Set(linkPatterns.map(({ name }) => name));
  const hasSteps = wrapper.definition.render && wrapper.definition.steps?.length;

  return (job, visit) => {
    const { page, url = job.url, status } = visit;
    if (status >= 300) {
      const alarm = REFUSING_STATUSES.has(status) ? alarmOf(wrapper, visit, match(page)) : undefined;
      return { ...statusFailure({ ...visit, url }), alarm };
    }
    const matches = match(page);
    const extraction = extractionOf(wrapper, page, matches);
    const { data } = extraction;
    const links = followed.flatMap(({ names, target }) =>
      textsAt(data, names).map((text): Link => ({ url: absoluteUrl(page.root, text), wrapper: target })),
    );
    // Steps can lead from different addresses to different results at one address.
    const landed = hasSteps && job.referrer === null ? job.url : url;
    return {
      kind: 'page',
      line: JSON.stringify({ source: job.url, ...extraction, wrapper: wrapper.name, referrer: job.referrer }),
      landed: parseAddress(landed)?.url ?? landed,
      links,
      likeness: likenessOf(page, data, linkNames, job),
      isBare: isBare(data, (name) => wrapper.follow[name] === job.wrapper),
      // Whatever makes a verdict bad is a warning too, so a healthy page is not judged twice.
      alarm: extraction.warnings && alarmOf(wrapper, visit, matches),
    };
  };
}

function textsAt(value: unknown, names: readonly string[]): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => textsAt(item, names));
  const [name, ...rest] = names;
  if (name === undefined) return typeof value === 'string' && value ? [value] : [];
  return value ? textsAt((value as Data)[name], rest) : [];
}

/** As a month without events in a calendar: it gives nothing but a date, or a heading above empty lists. */
function isBare(data: Data, isPaging: (name: string) => boolean): boolean {
  const values = Object.entries(data).flatMap(([name, value]) => (isPaging(name) ? [] : [value]));
  const [heading, ...others] = values.filter((value) => !isEmpty(value));
  if (heading === undefined) return true;
  return typeof heading === 'string' && !others.length && (values.some(Array.isArray) || isConcept(heading, 'date'));
}
