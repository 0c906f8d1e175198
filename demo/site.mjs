import { once } from 'node:events';
import { createServer } from 'node:http';
import { shopPage } from './site/layout.mjs';
import { MOST_PRODUCTS } from './site/products.mjs';
import { replyTo } from './site/routes.mjs';

export { MEMBER } from './site/account.mjs';

export const MODES = /** @type {const} */ ([
  'normal',
  'redesign',
  'restyle',
  'swapped-columns',
  'swapped-cells',
  'challenge',
  'login-wall',
  'empty',
  'unavailable',
]);

/**
 * @typedef {object} Switches README.md describes them.
 * @property {(typeof MODES)[number]} mode
 * @property {number} edition
 * @property {number} size
 * @property {boolean} duplicateUrls
 * @property {string} inject
 */

/** @type {Switches} */
const DEFAULTS = { mode: 'normal', edition: 0, size: 60, duplicateUrls: false, inject: '' };

/** @returns {Switches} */
function changed(switches, changes) {
  const unknown = Object.keys(changes).find((name) => !(name in DEFAULTS));
  if (unknown) throw new Error(`The demo has no switch "${unknown}". It has: ${Object.keys(DEFAULTS).join(', ')}.`);
  const result = { ...switches, ...changes };
  const { mode, size, edition } = result;
  if (!MODES.includes(mode)) throw new Error(`The demo has no mode "${mode}". It has: ${MODES.join(', ')}.`);
  if (!Number.isInteger(size) || size < 1 || size > MOST_PRODUCTS) {
    throw new Error(`The demo's size is a whole number from 1 to ${MOST_PRODUCTS}.`);
  }
  if (!Number.isInteger(edition) || edition < 0) throw new Error("The demo's edition is a whole number from 0.");
  return result;
}

async function answer(request, switches, accounts) {
  const url = new URL(request.url, `http://${request.headers.host}`);
  url.pathname = url.pathname.replace(/\/index\.html$/, '');
  const mode = url.searchParams.get('mode');
  const visit = { url, request, accounts, switches: mode ? changed(switches, { mode }) : switches };
  const reply = await replyTo(visit);
  return reply.title ? { ...reply, body: shopPage(reply, visit) } : reply;
}

const refusal = (error) => ({ status: 400, type: 'text/plain', body: error.message });

/**
 * Serves the shop on loopback, on a free port unless one is given.
 * @param {Partial<Switches> & { port?: number }} [options]
 */
export async function startDemo({ port = 0, ...initial } = {}) {
  let switches = changed(DEFAULTS, initial);
  const accounts = { tokens: new Set(), sessions: new Set() };
  /** @type {{ method: string, url: string, status: number }[]} */
  const requests = [];
  const server = createServer(async (request, response) => {
    const reply = await answer(request, switches, accounts).catch(refusal);
    const { status = 200, type = 'text/html', headers, body = '' } = reply;
    requests.push({ method: request.method, url: request.url, status });
    const length = Buffer.byteLength(body);
    response.writeHead(status, { 'content-type': `${type}; charset=utf-8`, 'content-length': length, ...headers });
    response.end(body);
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return {
    /** Without a final slash. */
    url: `http://127.0.0.1:${server.address().port}`,
    requests,
    /** @param {Partial<Switches>} changes */
    set(changes) {
      switches = changed(switches, changes);
    },
    expireSessions: () => accounts.sessions.clear(),
    close: () => new Promise((closed) => server.close(closed).closeAllConnections()),
  };
}
