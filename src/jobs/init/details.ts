import { dirname } from 'node:path';
import { distinct, groupBy, maxBy, spread } from '../../base/collections.js';
import { type Problem, WrapwrightError } from '../../base/problem.js';
import type { Capture } from '../../browser/snapshot/capture.js';
import { isUrl } from '../../inputs/sources.js';
import { patternOnPages } from '../../learner/propose/examples.js';
import type { Proposal } from '../../learner/propose/proposal.js';
import { proposeThing } from '../../learner/propose/thing/thing.js';
import { HostLimiter } from '../../net/host-limiter.js';
import { robotsSieve } from '../../net/robots-sieve.js';
import { absoluteUrl } from '../../page/urls.js';
import type { Access } from '../../wrapper/access/access.js';
import { dataOf } from '../../wrapper/data.js';
import { captureInput } from '../snapshot/capture.js';
import { refuseLoginWall } from '../snapshot/redirect.js';
import { type Attempt, type Reading, readingOf } from './attempt.js';
import { settle } from './settle.js';

const PAGES_OPENED = 3;

export interface Following extends Pick<Access, 'render' | 'settings'> {
  /** The page with the list. */
  input: string;
  robots?: boolean;
}

/** The field of a list that leads to each record's own page. */
export function linkFieldOf({ fields = [] }: Proposal): Proposal | undefined {
  const links = fields.filter(
    ({ attribute, type, many, name }) =>
      !many && (attribute === 'href' || (type === 'url' && !/image|img|photo|picture|thumb|avatar|icon/.test(name))),
  );
  return links.find(({ name }) => name === 'link') ?? links[0];
}

/** The links into the site that most of them lead to. */
function addressesIn({ cells }: Proposal): readonly string[] {
  const addresses = distinct(cells.flat().map(({ first, text }) => absoluteUrl(first, text).replace(/#.*/, ''))).filter(
    isUrl,
  );
  const sites = groupBy(addresses, (address) => URL.parse(address)?.host);
  return maxBy(sites.values(), ({ length }) => length) ?? [];
}

async function readAll(
  file: string,
  addresses: readonly string[],
  open: (address: string) => Promise<Capture>,
  warnings: Problem[],
): Promise<Reading[]> {
  const readings: Reading[] = [];
  for (const address of addresses) {
    try {
      const reading = readingOf(file, address, await open(address), readings);
      refuseLoginWall(address, reading.page, dirname(file));
      readings.push(reading);
    } catch (error) {
      if (!(error instanceof WrapwrightError)) throw error;
      warnings.push(...error.problems);
    }
  }
  return readings;
}

export const notFollowed = (message: string, next = 'Only the wrapper for this page was made.'): Problem => ({
  code: 'not-followed',
  message,
  next,
});

function nothingThere(warnings: Problem[]): undefined {
  warnings.push(notFollowed('The pages behind the links gave nothing to extract.'));
}

/** Fields that take a doubtful stand-in on a page that lacks them. They would warn all through a crawl. */
function withheldBy({ learning: { learned, matches }, wrapper: { definition } }: Attempt): Set<string> {
  const warnings = [...matches.values()].flatMap((own) => dataOf(own, { definition, learned }).warnings);
  return new Set(warnings.flatMap(({ code, pattern }) => (code === 'withheld' ? pattern : [])));
}

/** A wrapper for the pages behind a list's links, from what a few of them show. Pages that fail add to `warnings`. */
export async function proposeDetails(
  file: string,
  link: Proposal,
  { input, render: wish, settings, robots = true }: Following,
  warnings: Problem[],
): Promise<Attempt | undefined> {
  const limiter = new HostLimiter();
  const links = addressesIn(link);
  const { allowed, reason } = robots
    ? await robotsSieve(limiter)(links, { settings, url: isUrl(input) ? input : undefined })
    : { allowed: links };
  if (links.length && !allowed.length) {
    const message = `None of the records' links was opened, because ${reason}`;
    warnings.push(notFollowed(message, 'On a site of your own, add --no-robots.'));
    return undefined;
  }
  const look = async (
    addresses: readonly string[],
    render: boolean | undefined,
  ): Promise<{ readings: Reading[]; proposals: Proposal[] }> => {
    const open = (address: string): Promise<Capture> =>
      limiter.run(address, () => captureInput(address, { settings, render }));
    const readings = await readAll(file, addresses, open, warnings);
    const pages = readings.map(({ page }) => page);
    return { readings, proposals: pages.length ? proposeThing(pages) : [] };
  };
  let seen = await look(spread(allowed, PAGES_OPENED), wish);
  if (seen.proposals.length < 2 && wish === undefined && !seen.readings[0]?.page.isJson) {
    const rendered = await look(
      seen.readings.map(({ input }) => input),
      true,
    );
    if (rendered.proposals.length > seen.proposals.length) seen = rendered;
  }
  const [first, ...others] = seen.readings;
  if (!first || !seen.proposals.length) return nothingThere(warnings);
  const snapshots = seen.readings.map(({ snapshot }) => snapshot);
  const learn = (proposals: readonly Proposal[]): Promise<Attempt> => {
    const patterns = Object.fromEntries(proposals.map((one) => [one.name, patternOnPages(one, snapshots)]));
    return settle(file, [first, ...others], { patterns });
  };
  const whole = await learn(seen.proposals);
  const withheld = withheldBy(whole);
  const made = withheld.size ? await learn(seen.proposals.filter(({ name }) => !withheld.has(name))) : whole;
  return Object.keys(made.wrapper.definition.patterns).length ? made : nothingThere(warnings);
}
