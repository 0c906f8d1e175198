import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { distinct } from '../base/collections.js';
import { withoutCredentials, withoutUserAndPassword } from '../base/credentials.js';
import { type Problem, UsageError } from '../base/problem.js';
import { keepSecretsIn } from '../base/secrets.js';
import { commandLine } from '../base/shell.js';
import { closestWord, quote } from '../base/wording.js';
import { joinStoredPath, storedPath } from '../disk/paths.js';
import { parseAddress } from '../dust/urls/address.js';
import { isUrl } from '../inputs/sources.js';
import { readInputs, readRows, startsOf } from '../inputs/starts.js';
import { type LoadedWrapper, loadWrapper } from '../jobs/load-wrapper.js';
import { readStorageState } from '../net/storage-state.js';
import { WRAPPER_FILE, type WrapperFolder, wrapperFileAt } from '../store/wrapper-folder.js';
import { addressesOf } from '../wrapper/access/access.js';
import type { RunSettings } from '../wrapper/access/settings.js';
import type { LearnedWrapper } from '../wrapper/match.js';
import { allPatterns } from '../wrapper/patterns.js';
import { type Bounds, standardHost } from './bounds.js';
import { type Link, SITEMAP } from './job.js';
import type { Settings } from './options.js';

/** The key of the wrapper that the crawl starts with. The others have their path from its folder. */
export const FIRST_WRAPPER = '.';
const SITEMAP_PATH = /(\.(xml|rss|atom)(\.gz)?|^\/robots\.txt)$/i;

export interface PlannedWrapper extends LearnedWrapper {
  name: string;
  /** For each pattern that gives links, the key of the wrapper that reads them. */
  follow: Record<string, string>;
  /** The origins that get its `headers`. */
  homes: string[];
}

/** All that a worker needs to know, as plain JSON. The wrappers' `${VARIABLES}` are not filled in. */
export interface Plan {
  wrappers: Record<string, PlannedWrapper>;
  bounds: Bounds;
  delay: number;
  concurrency: number;
  obeysRobots: boolean;
  baseUrl?: string | undefined;
  /** The crawl was given a saved session, so each worker needs one. */
  needsSession: boolean;
}

/** What stays on this machine. */
export interface Locals {
  /** By the wrappers' keys. */
  folders: Record<string, string>;
  /** The `user:password` that a starting address came with, by its origin. */
  logins: Record<string, string>;
  storageState?: RunSettings['storageState'];
}

export interface Planning extends Locals {
  plan: Plan;
  starts: Link[];
  notices: Problem[];
}

export async function planCrawl(path: string, settings: Settings): Promise<Planning> {
  const first = await loadWrapper(path);
  const { baseUrl } = settings;
  const storageState = settings.storageState === undefined ? undefined : readStorageState(settings.storageState);
  const starts = await startingLinks(first, settings);
  for (const { url } of starts) keepSecretsIn(url, { isLasting: true });
  const addresses = starts.map(({ url }) => new URL(url));
  const siteOrigins = distinct(addresses.map(({ origin }) => origin));
  const loaded = new Map([[FIRST_WRAPPER, first]]);
  const wrappers: Plan['wrappers'] = {};
  for (const [key, wrapper] of loaded) {
    const follow: PlannedWrapper['follow'] = {};
    for (const [pattern, file] of followedFiles(wrapper)) {
      follow[pattern] = keyOf(file, first);
      if (!loaded.has(follow[pattern])) loaded.set(follow[pattern], await loadWrapper(file));
    }
    const { definition, learned } = wrapper;
    // Lines name their wrapper, so two folders of one name must not share it.
    const name = Object.values(wrappers).some((other) => other.name === wrapper.name) ? key : wrapper.name;
    wrappers[key] = { name, definition, learned, follow, homes: homesOf(wrapper, first, siteOrigins) };
  }
  const { hosts, include, exclude, delay, concurrency, robots } = settings;
  const bounds = {
    hosts: distinct([...addresses.map(({ host }) => host), ...hosts.map(standardHost)]),
    include,
    exclude,
  };
  const withLogin = addresses.filter(({ username, password }) => username || password);
  return {
    plan: {
      wrappers,
      bounds,
      delay,
      concurrency,
      obeysRobots: robots,
      baseUrl,
      needsSession: storageState !== undefined,
    },
    starts: starts.map((start) => ({ ...start, url: withoutUserAndPassword(start.url) })),
    storageState,
    folders: Object.fromEntries([...loaded].map(([key, { folder }]) => [key, folder])),
    logins: Object.fromEntries(withLogin.map((url) => [url.origin, `${url.username}:${url.password}`])),
    notices: [...[...loaded.values()].flatMap(({ notices }) => notices), ...lonePageNotices(first, starts)],
  };
}

function lonePageNotices({ definition, file }: LoadedWrapper, starts: Link[]): Problem[] {
  if (definition.crawl?.follow || starts.length > 1 || starts[0]?.wrapper === SITEMAP) return [];
  const message = 'This wrapper follows no links, so the crawl has one page.';
  const next = 'Name the patterns that give links, as in "crawl: { follow: { next: . } }", or add --sitemap.';
  return [{ code: 'nothing-followed', place: { file }, message, next }];
}

async function startingLinks(wrapper: LoadedWrapper, settings: Settings): Promise<Link[]> {
  const { sitemaps, inputs, params, param, baseUrl } = settings;
  const access = { ...wrapper.definition, settings: { baseURL: baseUrl, params: param } };
  const urls = inputs === undefined ? settings.urls : settings.urls.concat(await readInputs(inputs));
  const given = [...urls, ...sitemaps];
  refuseAddress(
    given.find((url) => !isUrl(url)),
    wrapper,
  );
  const rows = await readRows(access, params, given);
  const linksTo = (addresses: string[], reader: (url: string) => string): Link[] =>
    startsOf(access, addresses, rows).map(({ source, params: row }) => {
      if (!parseAddress(source)) refuseAddress(source, wrapper);
      return { url: source, wrapper: reader(source), params: row };
    });
  const byPath = (url: string): string => (SITEMAP_PATH.test(new URL(url).pathname) ? SITEMAP : FIRST_WRAPPER);
  const links = [
    ...(urls.length || !sitemaps.length ? linksTo(urls, byPath) : []),
    ...(sitemaps.length ? linksTo(sitemaps, () => SITEMAP) : []),
  ];
  if (links.length) return links;
  throw new UsageError({
    code: 'no-url',
    place: { file: wrapper.file },
    message: 'The crawl has nowhere to start.',
    next: 'Give an address or a sitemap, or set `url` in the wrapper.',
  });
}

function refuseAddress(faulty: string | undefined, { folder }: WrapperFolder): void {
  if (faulty !== undefined) {
    throw new UsageError({
      code: 'bad-url',
      message: `${quote(withoutCredentials(faulty))} is not an http or https address.`,
      next: `Write it as https://host/path. For stored pages, use: ${commandLine('extract', folder, withoutCredentials(faulty))}`,
    });
  }
}

/** A wrapper whose `url` names another site keeps its headers for that site. */
function homesOf(wrapper: LoadedWrapper, first: LoadedWrapper, siteOrigins: string[]): string[] {
  const originsOf = (one: LoadedWrapper): string[] =>
    addressesOf(one.definition).flatMap((url) => URL.parse(url)?.origin ?? []);
  const own = originsOf(wrapper);
  const site = [...siteOrigins, ...originsOf(first)];
  return own.length && !own.some((origin) => site.includes(origin)) ? own : distinct([...siteOrigins, ...own]);
}

function keyOf(file: string, first: LoadedWrapper): string {
  if (resolve(file) === resolve(first.file)) return FIRST_WRAPPER;
  const isUsual = file === join(dirname(file), WRAPPER_FILE);
  return storedPath(first.folder, isUsual ? dirname(file) : file) || WRAPPER_FILE;
}

/** Each pattern under `crawl.follow`, with the file of the wrapper that it leads to. */
export function followedFiles(wrapper: WrapperFolder): [pattern: string, file: string][] {
  const fields = allPatterns(wrapper.definition).flatMap(({ isRecord, path }) => (isRecord ? [] : path));
  return Object.entries(wrapper.definition.crawl?.follow ?? {}).map(([pattern, target]) => {
    const place = wrapper.placeOf(['crawl', 'follow', pattern]);
    if (!fields.includes(pattern)) {
      const likely = fields.find((path) => path.endsWith(`.${pattern}`)) ?? closestWord(pattern, fields);
      throw new UsageError({
        code: 'bad-follow',
        place,
        message: `There is no pattern ${quote(pattern)} that gives a value to follow.`,
        next: likely ? `Did you mean ${likely}?` : `Choose from: ${fields.join(', ')}.`,
      });
    }
    const file = target === '.' ? wrapper.file : wrapperFileAt(joinStoredPath(wrapper.folder, target));
    if (existsSync(file)) return [pattern, file];
    throw new UsageError({
      code: 'bad-follow',
      place,
      message: `There is no ${file}.`,
      next: "Give a wrapper's folder, relative to this one, or . for this wrapper.",
    });
  });
}
