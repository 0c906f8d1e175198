import type { Params } from './params.js';

interface Credentials {
  username: string;
  password: string;
  origin?: string;
}

interface ProxySettings {
  server: string;
  bypass?: string;
  username?: string;
  password?: string;
}

/**
 * What one run adds to a wrapper's way of reaching its pages, under Playwright's names. They come from the command
 * line, a library call or a Playwright config, and are never stored. Where both say something, the wrapper wins.
 */
export interface RunSettings {
  baseURL?: string;
  /** A file that Playwright saved, or its content. */
  storageState?: string | { cookies: object[]; origins: object[] };
  httpCredentials?: Credentials | Credentials[];
  extraHTTPHeaders?: Record<string, string>;
  locale?: string;
  proxy?: ProxySettings;
  channel?: string;
  /** Any of Playwright's. */
  launchOptions?: object & { proxy?: ProxySettings };
  /** The values of `${name}` in `url` and in steps, unless a visit has its own. */
  params?: Params;
}

/** The settings travel with the definition, so everything that opens an address for the wrapper follows them. */
export function withSettings<W extends { definition: object }>(wrapper: W, settings: RunSettings | undefined): W {
  return settings ? { ...wrapper, definition: { ...wrapper.definition, settings } } : wrapper;
}
