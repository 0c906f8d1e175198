import { createRequire } from 'node:module';

const { version } = createRequire(import.meta.url)('../../package.json') as { version: string };

/** The name that robots.txt can address. */
export const PRODUCT_TOKEN = 'Wrapwright';

export const USER_AGENT = `${PRODUCT_TOKEN}/${version}`;
