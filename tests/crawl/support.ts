import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { type CrawlOptions, crawl } from '../../src/crawl/index.js';
import { BIN, folderWith, jsonLines } from '../support/cli.js';
import { test as base, expect } from '../support/demo.js';
import type { Handler } from '../support/server.js';

export const text = (css: string) => ({ rule: { css } });
export const link = (css: string) => ({ rule: { css }, attribute: 'href' });
export const links = (css: string) => ({ ...link(css), many: true });

/** Reads the heading, and follows every link. */
export const WANDERER = { patterns: { title: text('h1'), links: links('a') }, crawl: { follow: { links: '.' } } };

/** The demo shop's list and detail pages. */
export const SHOP = {
  list: {
    patterns: {
      product: { ...text('li.card:not(.sponsored)'), many: true, patterns: { name: text('.name'), link: link('a') } },
      next: link('a.next'),
    },
    crawl: { follow: { next: '.', 'product.link': '../product' } },
  },
  product: {
    patterns: { name: text('h1'), price: text('.price'), related: links('.related a') },
    crawl: { follow: { related: '.' } },
  },
};

export const page = (title: string, ...hrefs: string[]) =>
  `<title>${title}</title><h1>${title}</h1>${hrefs.map((href) => `<a href="${href}">more</a>`).join('')}`;

export const redirect = (location: string) => ({ status: 302, headers: { location } });

/** Answers with the HTML that `draw` gives for the address, or else with 404. */
export const drawn =
  (draw: (url: URL) => string | undefined): Handler =>
  (request, response) => {
    const html = request.url === '/robots.txt' ? undefined : draw(new URL(request.url ?? '', 'http://site'));
    response.writeHead(html ? 200 : 404, { 'content-type': 'text/html' }).end(html);
  };

/** Pages `/0` to `/size-1`, each linking to ten more and back to the first. */
export const tree = (size: number, filler = '') =>
  drawn(({ pathname }) => {
    const number = Number(pathname.slice(1));
    const children = Array.from({ length: 10 }, (_, nth) => number * 10 + nth + 1).filter((child) => child < size);
    return page(`Page ${number}`, ...[...children, 0].map((child) => `/${child}`)) + filler;
  });

export const pathsOf = ({ requests }: { requests: { url?: string }[] }) =>
  requests.map(({ url }) => url).filter((url) => url !== '/robots.txt' && !url?.endsWith('.css'));

/** A folder of wrappers, of which the first starts the crawl. */
export function project(wrappers: Record<string, object> = { site: WANDERER }) {
  const files = Object.entries(wrappers).map(([name, own]) => [
    `${name}/wrapper.yaml`,
    stringify({ version: 1, ...own }),
  ]);
  const folder = folderWith(Object.fromEntries(files));
  const wrapper = join(folder, Object.keys(wrappers)[0]);
  const output = join(folder, 'out.jsonl');
  const lines = () => jsonLines(readFileSync(output, 'utf8'));
  return {
    folder,
    wrapper,
    output,
    lines,
    titles: () =>
      lines()
        .map(({ data }) => data.title)
        .sort(),
    /** Counts whole lines, as one may be on its way. */
    size: () => (existsSync(output) ? readFileSync(output, 'utf8').split('\n').length - 1 : 0),
    failures: () => jsonLines(readFileSync(`${output}.state/failed.jsonl`, 'utf8')),
    crawl: (url: string, options: Partial<CrawlOptions> = {}) => crawl(wrapper, { urls: [url], output, ...options }),
    args: (url: string, ...flags: string[]) => ['crawl', wrapper, url, '--output', output, ...flags],
  };
}

export const until = (condition: () => boolean) =>
  expect.poll(condition, { intervals: [40], timeout: 60_000 }).toBe(true);

export function expectEachOnce(site: ReturnType<typeof project>, size: number) {
  expect(site.titles()).toEqual(Array.from({ length: size }, (_, number) => `Page ${number}`).sort());
}

function launch(program: string, args: string[]) {
  const child = spawn(program, args);
  const running = { said: '', ended: once(child, 'close').then(([code]) => code), stop };
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (chunk) => {
      running.said += chunk;
    });
  }
  function stop(signal: NodeJS.Signals = 'SIGKILL'): Promise<number | null> {
    child.kill(signal);
    return running.ended;
  }
  return running;
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

async function startRedis(port: number) {
  const server = launch('redis-server', ['--port', String(port), '--bind', '127.0.0.1', '--save', '']);
  await until(() => server.said.includes('Ready to accept'));
  return server;
}

export const test = base.extend<{
  /** Starts the command line in the background. What still runs at the test's end is killed. */
  start: (args: string[]) => ReturnType<typeof launch>;
  /** A server that saves nothing, so that a restart loses all that it held. */
  redis: { url: string; stop(): Promise<unknown>; restart(): Promise<void> };
}>({
  async start({}, use) {
    const started: ReturnType<typeof launch>[] = [];
    await use((args) => started[started.push(launch(process.execPath, [BIN, ...args])) - 1]);
    await Promise.all(started.map(({ stop }) => stop()));
  },
  async redis({}, use) {
    const port = await freePort();
    let server = await startRedis(port);
    const restart = async () => {
      await server.stop();
      server = await startRedis(port);
    };
    await use({ url: `redis://127.0.0.1:${port}`, stop: () => server.stop(), restart });
    await server.stop();
  },
});

export { expect };
