import { dirname } from 'node:path';
import { distinct, groupBy, maxBy, spread } from '../../base/collections.js';
import { type Problem, WrapwrightError } from '../../base/problem.js';
import { isUrl } from '../../inputs/sources.js';
import { patternOnPages } from '../../learner/propose/examples.js';
import type { Proposal } from '../../learner/propose/proposal.js';
import { proposeThing } from '../../learner/propose/thing.js';
import { absoluteUrl } from '../../page/urls.js';
import type { Access } from '../../wrapper/access/access.js';
import { captureInput } from '../snapshot/capture.js';
import { refuseLoginWall } from '../snapshot/redirect.js';
import { type Attempt, type Reading, readingOf } from './attempt.js';
import { settle } from './settle.js';

const PAGES_OPENED = 3;

/** The field of a list that leads to each record's own page. */
export function linkFieldOf({ fields = [] }: Proposal): Proposal | undefined {
  const links = fields.filter(
    ({ attribute, type, many, name }) =>
      !many && (attribute === 'href' || (type === 'url' && !/image|img|photo|picture|thumb|avatar|icon/.test(name))),
  );
  return links.find(({ name }) => name === 'link') ?? links[0];
}

/** A few of the links, from the site that most of them lead to. */
function addressesIn({ cells }: Proposal): readonly string[] {
  const addresses = distinct(cells.flat().map(({ first, text }) => absoluteUrl(first, text).replace(/#.*/, ''))).filter(
    isUrl,
  );
  const sites = groupBy(addresses, (address) => URL.parse(address)?.host);
  return spread(maxBy(sites.values(), ({ length }) => length) ?? [], PAGES_OPENED);
}

async function readAll(
  file: string,
  addresses: readonly string[],
  access: Access,
  warnings: Problem[],
): Promise<Reading[]> {
  const readings: Reading[] = [];
  for (const address of addresses) {
    try {
      const reading = readingOf(file, address, await captureInput(address, access), readings);
      refuseLoginWall(address, reading.page, dirname(file));
      readings.push(reading);
    } catch (error) {
      if (!(error instanceof WrapwrightError)) throw error;
      warnings.push(...error.problems);
    }
  }
  return readings;
}

/** A wrapper for the pages behind a list's links, from what a few of them show. Pages that fail add to `warnings`. */
export async function proposeDetails(
  file: string,
  link: Proposal,
  access: Access,
  warnings: Problem[],
): Promise<Attempt | undefined> {
  const look = async (
    addresses: readonly string[],
    render: boolean | undefined,
  ): Promise<{ readings: Reading[]; proposals: Proposal[] }> => {
    const readings = await readAll(file, addresses, { ...access, render }, warnings);
    const pages = readings.map(({ page }) => page);
    return { readings, proposals: pages.length ? proposeThing(pages) : [] };
  };
  let seen = await look(addressesIn(link), access.render);
  if (seen.proposals.length < 2 && access.render === undefined && !seen.readings[0]?.page.isJson) {
    const rendered = await look(
      seen.readings.map(({ input }) => input),
      true,
    );
    if (rendered.proposals.length > seen.proposals.length) seen = rendered;
  }
  const [first, ...others] = seen.readings;
  if (!first || !seen.proposals.length) return undefined;
  const snapshots = seen.readings.map(({ snapshot }) => snapshot);
  const patterns = Object.fromEntries(seen.proposals.map((one) => [one.name, patternOnPages(one, snapshots)]));
  const made = await settle(file, [first, ...others], { patterns });
  return Object.keys(made.wrapper.definition.patterns).length ? made : undefined;
}
