import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { test as base } from '@playwright/test';

export type Handler = (request: IncomingMessage, response: ServerResponse) => unknown;
type Body = string | Uint8Array;
/** A body alone is HTML with status 200. */
export type Reply = Body | Handler | { status?: number; headers?: Record<string, string | string[]>; body?: Body };
/** One handler, or replies by path (with or without its query). The map may be changed while the server runs. */
export type Site = Handler | Record<string, Reply>;

function answer(site: Site, request: IncomingMessage, response: ServerResponse) {
  const path = request.url ?? '/';
  const reply = typeof site === 'function' ? site : (site[path] ?? site[path.replace(/\?.*/, '')] ?? { status: 404 });
  if (typeof reply === 'function') return reply(request, response);
  const full = typeof reply === 'string' || reply instanceof Uint8Array ? { body: reply } : reply;
  const type = typeof full.body === 'string' ? 'text/html; charset=utf-8' : 'text/html';
  response.setHeader('content-type', type);
  return response.writeHead(full.status ?? 200, full.headers).end(full.body);
}

/** Starts a server on loopback. Its `url` has no final slash. The `serve` fixture also closes it. */
export async function startServer(site: Site) {
  const requests: IncomingMessage[] = [];
  const server = createServer((request, response) => {
    requests.push(request);
    answer(site, request, response);
  });
  /** The hosts that it was asked to connect to as a proxy, which it refuses. */
  const tunnels: string[] = [];
  server.on('connect', ({ url = '' }, socket) => {
    tunnels.push(url);
    socket.destroy();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => new Promise((closed) => server.close(closed).closeAllConnections());
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests, tunnels, close };
}

export const test = base.extend<{ serve: typeof startServer }>({
  async serve({}, use) {
    const closers: (() => Promise<unknown>)[] = [];
    await use(async (site) => {
      const server = await startServer(site);
      closers.push(server.close);
      return server;
    });
    await Promise.all(closers.map((close) => close()));
  },
});

export { expect } from '@playwright/test';
