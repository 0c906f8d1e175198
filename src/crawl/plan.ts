import { existsSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { distinct } from '../base/collections.js';
import { withoutCredentials, withoutUserAndPassword } from '../base/credentials.js';
import { type Problem, UsageError } from '../base/problem.js';
import { commandLine } from '../base/shell.js';
import { closestWord, quote } from '../base/wording.js';
import { parseAddress } from '../dust/urls/address.js';
import { type LoadedWrapper, loadWrapper } from '../jobs/load-wrapper.js';
import { WRAPPER_FILE, wrapperFileAt } from '../store/wrapper-folder.js';
import { addressesOf } from '../wrapper/access.js';
import type { LearnedWrapper } from '../wrapper/match.js';
import { allPatterns } from '../wrapper/patterns.js';
import { type Bounds, standardHost } from './bounds.js';
import { type Link, SITEMAP } from './job.js';
import type { Settings } from './options.js';

/** The key of the wrapper that the crawl starts with. The others have their path from its folder. */
export const FIRST_WRAPPER = '.';
const SITEMAP_PATH = /(\.xml(\.gz)?|^\/robots\.txt)$/i;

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
}

/** What stays on this machine. */
export interface Locals {
  /** By the wrappers' keys. */
  folders: Record<string, string>;
  /** The `user:password` that a starting address came with, by its origin. */
  logins: Record<string, string>;
}

export interface Planning extends Locals {
  plan: Plan;
  starts: Link[];
  notices: Problem[];
}

export async function planCrawl(path: string, settings: Settings): Promise<Planning> {
  const first = await loadWrapper(path);
  const starts = startsOf(first, settings);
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
    const { name, definition, learned } = wrapper;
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
    plan: { wrappers, bounds, delay, concurrency, obeysRobots: robots },
    starts: starts.map(({ url, wrapper }) => ({ url: withoutUserAndPassword(url), wrapper })),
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

function ownUrls({ definition }: LoadedWrapper): string[] {
  return addressesOf(definition);
}

function startsOf(wrapper: LoadedWrapper, { urls, sitemaps }: Settings): Link[] {
  const pages = urls.length || sitemaps.length ? urls : ownUrls(wrapper);
  const faulty = [...pages, ...sitemaps].find((url) => !parseAddress(url));
  if (faulty !== undefined) {
    throw new UsageError({
      code: 'bad-url',
      message: `${quote(withoutCredentials(faulty))} is not an http or https address.`,
      next: `Write it as https://host/path. For stored pages, use: ${commandLine('extract')}`,
    });
  }
  if (!pages.length && !sitemaps.length) {
    throw new UsageError({
      code: 'no-url',
      place: { file: wrapper.file },
      message: 'The crawl has nowhere to start.',
      next: 'Give an address or a sitemap, or set `url` in the wrapper.',
    });
  }
  return [
    ...pages.map((url) => ({ url, wrapper: SITEMAP_PATH.test(new URL(url).pathname) ? SITEMAP : FIRST_WRAPPER })),
    ...sitemaps.map((url) => ({ url, wrapper: SITEMAP })),
  ];
}

/** A wrapper whose `url` names another site keeps its headers for that site. */
function homesOf(wrapper: LoadedWrapper, first: LoadedWrapper, siteOrigins: string[]): string[] {
  const originsOf = (one: LoadedWrapper): string[] => ownUrls(one).flatMap((url) => URL.parse(url)?.origin ?? []);
  const own = originsOf(wrapper);
  const site = [...siteOrigins, ...originsOf(first)];
  return own.length && !own.some((origin) => site.includes(origin)) ? own : distinct([...siteOrigins, ...own]);
}

function keyOf(file: string, first: LoadedWrapper): string {
  if (resolve(file) === resolve(first.file)) return FIRST_WRAPPER;
  const isUsual = file === join(dirname(file), WRAPPER_FILE);
  return (relative(first.folder, isUsual ? dirname(file) : file) || WRAPPER_FILE).replaceAll('\\', '/');
}

/** Each pattern under `crawl.follow`, with the file of the wrapper that it leads to. */
function followedFiles(wrapper: LoadedWrapper): [pattern: string, file: string][] {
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
    const file = target === '.' ? wrapper.file : wrapperFileAt(join(wrapper.folder, target.replaceAll('\\', '/')));
    if (existsSync(file)) return [pattern, file];
    throw new UsageError({
      code: 'bad-follow',
      place,
      message: `There is no ${file}.`,
      next: "Give a wrapper's folder, relative to this one, or . for this wrapper.",
    });
  });
}
