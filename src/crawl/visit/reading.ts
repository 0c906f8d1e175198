import { withoutSecrets } from '../../base/secrets.js';
import { parseAddress } from '../../dust/urls/address.js';
import { isConcept } from '../../filter/features/concepts.js';
import type { Visit } from '../../inputs/visit.js';
import { extractionOf } from '../../jobs/extract.js';
import { describeProblem } from '../../monitor/verdict.js';
import { shownUrl } from '../../net/http-problems.js';
import { isCalledHtml } from '../../net/media-types.js';
import { absoluteUrl } from '../../page/urls.js';
import { isHeldBack, isLoss } from '../../table/losses.js';
import type { PageWarning } from '../../table/run.js';
import type { Data } from '../../wrapper/data.js';
import { compileWrapper } from '../../wrapper/match.js';
import { allPatterns, isWithin, patternTree } from '../../wrapper/patterns.js';
import { valuesAt } from '../../wrapper/values-at.js';
import type { Job, Outcome } from '../job.js';
import type { PlannedWrapper } from '../plan.js';
import { alarmOf } from './alarm.js';
import { inPlaceOfPage, statusFailure } from './failures.js';
import { isEmpty, likenessOf, listingOf } from './page-identity.js';

/** The site turns the crawl away. Other error statuses are about one page, or pass. */
const REFUSING_STATUSES = new Set([401, 403, 451]);

export type Reading = (job: Job, visit: Visit) => Outcome;

/** Compiles once; the result gives all that the crawl needs to know of a page. */
export function compileReading(wrapper: PlannedWrapper, key: string): Reading {
  const match = compileWrapper(wrapper);
  const followed = Object.entries(wrapper.follow).map(([path, target]) => ({ path, names: path.split('.'), target }));
  const topLevel = patternTree(wrapper.definition);
  const pagers = allPatterns(wrapper.definition).flatMap(({ path }, _, all) => {
    const isInList = all.some((other) => other.many && isWithin(path, other.path));
    return wrapper.follow[path] === key && !isInList ? path : [];
  });
  // Without these, the crawl would go on as if the site had less.
  const vital = [
    ...Object.keys(wrapper.follow),
    ...topLevel.flatMap(({ name, many }) => (many && pagers.length ? name : [])),
  ];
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
    const { data, warnings } = extraction;
    // Whatever makes a verdict bad is a warning too, so a healthy page is not judged twice.
    const alarm = warnings && alarmOf(wrapper, visit, matches);
    if (alarm && !isCalledHtml(visit.headers) && isEmpty(data)) {
      const message = `${shownUrl(url)} answered with text or JSON that holds no data. Try again later.`;
      return inPlaceOfPage(job, { code: 'empty-page', message });
    }
    const { params, referrer } = job;
    const links = followed.flatMap(({ path, names, target }) =>
      valuesAt(data, names).flatMap((text) =>
        typeof text === 'string'
          ? { url: absoluteUrl(page.root, text), wrapper: target, params, isPager: pagers.includes(path) }
          : [],
      ),
    );
    const content = Object.fromEntries(
      Object.entries(data).filter(([name]) => !pagers.some((path) => isWithin(path, name))),
    );
    const items = longestList(content);
    // The last page of a list has no next link, and the best candidate there is often the one to the page before.
    const leadsBack = ({ candidate }: PageWarning): boolean =>
      candidate !== undefined && [url, referrer].includes(absoluteUrl(page.root, candidate));
    const gap = warnings?.find((warning) => isGap(warning, data, vital) && !leadsBack(warning));
    // Steps can lead from different addresses to different results at one address.
    const landed = hasSteps && referrer === null ? job.url : url;
    const fetchedAt = new Date().toISOString();
    return {
      kind: 'page',
      // A worker knows cookies that the coordinator does not.
      line: withoutSecrets(
        JSON.stringify({ source: job.url, params, ...extraction, wrapper: wrapper.name, referrer, fetchedAt }),
      ),
      landed: parseAddress(landed)?.url ?? landed,
      links,
      records: items || Number(!isEmpty(content)),
      gap: gap && describeProblem(gap),
      likeness: {
        ...likenessOf(page, data, linkNames, job),
        ...(pagers.length > 0 && { listing: listingOf(page, content, items) }),
      },
      isBare: isBare(data, (name) => wrapper.follow[name] === key),
      alarm,
    };
  };
}

function longestList(data: Data): number {
  return Math.max(0, ...Object.values(data).map((value) => (Array.isArray(value) ? value.length : 0)));
}

function isGap(warning: PageWarning, data: Data, vital: readonly string[]): boolean {
  const isLost = (path: string): boolean =>
    isWithin(path, warning.pattern) && (isHeldBack(warning) || isEmpty(valuesAt(data, path.split('.'))));
  return warning.code === 'left-out' || (isLoss(warning) && vital.some(isLost));
}

/** As a month without events in a calendar: it gives nothing but a date, or a heading above empty lists. */
function isBare(data: Data, isPaging: (name: string) => boolean): boolean {
  const values = Object.entries(data).flatMap(([name, value]) => (isPaging(name) ? [] : [value]));
  const [heading, ...others] = values.filter((value) => !isEmpty(value));
  if (heading === undefined) return true;
  return typeof heading === 'string' && !others.length && (values.some(Array.isArray) || isConcept(heading, 'date'));
}
