import { once } from 'node:events';
import { createServer } from 'node:net';
import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from 'node:zlib';
import { HttpClient, type HttpOptions } from '../../src/net/http.js';
import { proxiesOf } from '../../src/net/proxy.js';
import { test as base, expect, type Reply, startServer } from '../support/server.js';

const test = base.extend<{ client: (options?: HttpOptions) => HttpClient }>({
  async client({}, use) {
    const clients: HttpClient[] = [];
    await use((options) => {
      const client = new HttpClient({ retryDelay: 1, ...options });
      clients.push(client);
      return client;
    });
    await Promise.all(clients.map((client) => client.close()));
  },
});

const textOf = ({ body }) => Buffer.from(body).toString();
const redirect = (location: string, headers = {}): Reply => ({ status: 302, headers: { location, ...headers } });
const through = (proxy: string): HttpOptions => ({ proxies: proxiesOf({ proxy }) });
const failsAs = (request, code) => expect(request).rejects.toMatchObject({ name: 'WrapwrightError', code });

/** Answers with each status in turn, and then with the page. */
const failing =
  (...statuses: number[]) =>
  (_, response) =>
    response.writeHead(statuses.shift() ?? 200).end('<p>page');

const endless = (chunk) => (_, response) => {
  const timer = setInterval(() => response.write(chunk), 2);
  response.on('close', () => clearInterval(timer));
};

test('names itself, asks for the locale and keeps the connection', async ({ serve, client }) => {
  const { url, requests } = await serve({ '/': '<p>é' });
  const http = client({ locale: 'de-CH' });
  expect(textOf(await http.get(`${url}/?q=a b#part`))).toBe('<p>é');
  for (let i = 0; i < 9; i++) await http.get(url);
  expect(requests[0].url).toBe('/?q=a%20b');
  expect(requests[0].headers['user-agent']).toMatch(/^Wrapwright\/\d+\.\d+/);
  expect(requests[0].headers['accept-language']).toBe('de-CH,de;q=0.9');
  expect(new Set(requests.map(({ socket }) => socket)).size).toBeLessThanOrEqual(2);
});

test.describe('compression', () => {
  const codings = [
    ['gzip', 'gzip', gzipSync],
    ['brotli', 'br', brotliCompressSync],
    ['deflate', 'deflate', deflateSync],
    ['bare deflate', 'Deflate', deflateRawSync],
    ['two layers', 'deflate, gzip', (bytes) => gzipSync(deflateSync(bytes))],
  ] as const;
  for (const [name, coding, compress] of codings) {
    test(`${name} is undone, up to the size limit`, async ({ serve, client }) => {
      const headers = { 'content-encoding': coding };
      const { url } = await serve({
        '/': { headers, body: compress('<p>page') },
        '/bomb': { headers, body: compress(Buffer.alloc(1_000_000)) },
      });
      const http = client({ maxBytes: 50_000 });
      expect(textOf(await http.get(url))).toBe('<p>page');
      await failsAs(http.get(`${url}/bomb`), 'too-large');
    });
  }

  test('a body of 4 GB in a few megabytes is refused at the default limit', async ({ serve, client }) => {
    const body = Buffer.concat(Array(1000).fill(gzipSync(Buffer.alloc(4_000_000))));
    const { url } = await serve({ '/': { headers: { 'content-encoding': 'gzip' }, body } });
    await expect(client().get(url)).rejects.toThrow('larger than the limit of 50 MB');
  });

  test('a body that is cut short is not taken for a page', async ({ serve, client }) => {
    const body = gzipSync('<p>page'.repeat(99)).subarray(0, 25);
    const { url } = await serve({ '/': { headers: { 'content-encoding': 'gzip' }, body } });
    await failsAs(client().get(url), 'bad-compression');
  });
});

test.describe('failures', () => {
  test('429 and 500 are tried again, and 404 is not', async ({ serve, client }) => {
    const { url, requests } = await serve({ '/': failing(429, 500) });
    expect((await client().get(url)).status).toBe(200);
    expect((await client().get(`${url}/gone`)).status).toBe(404);
    expect(requests.map(({ url }) => url)).toEqual(['/', '/', '/', '/gone']);
  });

  test('the last answer is given when the retries are used up', async ({ serve, client }) => {
    const { url } = await serve(failing(500, 502, 503));
    const response = await client({ retries: 1 }).get(url);
    expect([response.status, textOf(response)]).toEqual([502, '<p>page']);
  });

  test('Retry-After replaces the back-off, and a long one ends the tries', async ({ serve, client }) => {
    const { url, requests } = await serve({
      '/soon': { status: 429, headers: { 'retry-after': '0' } },
      '/late': { status: 503, headers: { 'retry-after': '3600' } },
    });
    await client({ retries: 9, retryDelay: 30_000 }).get(`${url}/soon`);
    expect(requests).toHaveLength(10);
    expect((await client().get(`${url}/late`)).status).toBe(503);
    expect(requests).toHaveLength(11);
  });

  test('a reset is tried again, and half a body is never a page', async ({ serve, client }) => {
    let resets = 1;
    const { url } = await serve({
      '/once': (request, response) => (resets-- > 0 ? request.socket.resetAndDestroy() : response.end('<p>page')),
      '/half': (request, response) =>
        response.writeHead(200, { 'content-length': 99 }).write('<p>', () => request.socket.destroy()),
    });
    expect(textOf(await client().get(`${url}/once`))).toBe('<p>page');
    await failsAs(client().get(`${url}/half`), 'connection-reset');
  });

  test('a body that never ends meets the time or the size limit', async ({ serve, client }) => {
    const { url, requests } = await serve({
      '/drip': endless('.'),
      '/flood': endless(Buffer.alloc(65_536)),
      '/mute': () => {},
    });
    const impatient = client({ timeout: 150, retries: 0 });
    await failsAs(impatient.get(`${url}/drip`), 'timeout');
    await failsAs(impatient.get(`${url}/mute`), 'timeout');
    await failsAs(client({ maxBytes: 200_000 }).get(`${url}/flood`), 'too-large');
    await expect.poll(() => requests.every(({ socket }) => socket.destroyed)).toBe(true);
  });

  test('a signal stops a request, which is not tried again', async ({ serve, client }) => {
    const stop = new AbortController();
    const { url, requests } = await serve(() => stop.abort());
    await expect(client().get(url, { signal: stop.signal })).rejects.toMatchObject({ name: 'AbortError' });
    expect(requests).toHaveLength(1);
  });

  test('an error names the address without its secrets', async ({ client }) => {
    const { url, close } = await startServer({});
    await close();
    const error = await client()
      .get(`${url.replace('//', '//me:s3cret@')}/list?t=s3cret`)
      .catch((thrown) => thrown);
    expect(error.code).toBe('connection-refused');
    expect(error.message).toContain(`${url}/list refused`);
    expect(error.message).not.toContain('s3cret');
  });

  test('bad addresses, headers and proxies are named, and their values are not', async ({ serve, client }) => {
    const { url } = await serve({});
    await failsAs(client().get(url.replace('http', 'ftp')), 'bad-url');
    await failsAs(client({ retries: 0 }).get(url.replace('http', 'https')), 'tls');
    expect(() => client({ headers: { 'X-Key': 's3cret\r\nHost: other' } })).toThrow(/^(?!.*s3cret).*"X-Key"/s);
    expect(() => through('http://me:s3cret@')).toThrow(/^bad-proxy(?!.*s3cret)/s);
  });
});

test('long response headers are read, and endless layers of compression are not', async ({ serve, client }) => {
  const { url } = await serve({
    '/policy': { headers: { 'content-security-policy': 'a'.repeat(40_000) }, body: '<p>page' },
    '/layers': {
      headers: { 'content-encoding': 'gzip,gzip,gzip,gzip' },
      body: gzipSync(gzipSync(gzipSync(gzipSync('<p>')))),
    },
  });
  expect(textOf(await client().get(`${url}/policy`))).toBe('<p>page');
  await failsAs(client().get(`${url}/layers`), 'bad-compression');
  await failsAs(client({ headers: { 'Transfer-Encoding': 'chunked' } }).get(url), 'bad-header');
});

test('closing ends a request that is under way, and it is not tried again', async ({ serve, client }) => {
  const http = client();
  const { url, requests } = await serve(() => http.close());
  await failsAs(http.get(url), 'closed');
  expect(requests).toHaveLength(1);
});

test.describe('redirects', () => {
  test('are followed, with raw UTF-8 and the cookies that they set', async ({ serve, client }) => {
    const location = Buffer.from('/café').toString('latin1');
    const { url, requests } = await serve({
      '/': redirect(location, { 'set-cookie': ['a=1', 'b=2; Path=/other'] }),
      '/caf%C3%A9': '<p>here',
    });
    expect(await client().get(url)).toMatchObject({ url: `${url}/caf%C3%A9`, status: 200 });
    expect(requests[1].headers.cookie).toBe('a=1');
  });

  test('a loop ends, and other schemes are not followed', async ({ serve, client }) => {
    const { url, requests } = await serve({
      '/a': redirect('/b'),
      '/b': redirect('/a'),
      '/data': redirect('data:text/html,hi'),
    });
    await failsAs(client().get(`${url}/a`), 'too-many-redirects');
    expect(requests).toHaveLength(21);
    await failsAs(client().get(`${url}/data`), 'bad-redirect');
  });

  test('another host gets no credentials, cookies or configured headers', async ({ serve, client }) => {
    const other = await serve({ '/': '<p>other' });
    const home = await serve({ '/': redirect(other.url.replace('127.0.0.1', 'localhost'), { 'set-cookie': 'id=7' }) });
    await client({ headers: { 'X-Key': 'k', Cookie: 'own=1' } }).get(home.url.replace('//', '//me:p%40ss@'));
    expect(home.requests[0].headers).toMatchObject({
      'x-key': 'k',
      cookie: 'own=1',
      authorization: `Basic ${btoa('me:p@ss')}`,
    });
    expect(Object.keys(other.requests[0].headers).sort()).toEqual([
      'accept',
      'accept-encoding',
      'connection',
      'host',
      'user-agent',
    ]);
  });

  test('a hop can be refused before it is made', async ({ serve, client }) => {
    const other = await serve({});
    const { url } = await serve({ '/': redirect('/next'), '/next': redirect(other.url) });
    await failsAs(client().get(url, { allowRedirect: async (to, from) => to.host === from.host }), 'redirect-refused');
    expect(other.requests).toEqual([]);
  });
});

test.describe('proxies', () => {
  test('the configured one gets the request and its own password', async ({ serve, client }) => {
    const [site, proxy] = await Promise.all([serve({}), serve((_, response) => response.end('<p>by proxy'))]);
    const response = await client(through(proxy.url.replace('//', '//me:p%40ss@'))).get(`${site.url}/list`);
    expect(textOf(response)).toBe('<p>by proxy');
    expect(proxy.requests[0].url).toBe(`${site.url}/list`);
    expect(proxy.requests[0].headers['proxy-authorization']).toBe(`Basic ${btoa('me:p@ss')}`);
    expect(site.requests).toEqual([]);
  });

  test('https is asked for as a tunnel, so the proxy sees no path or header', async ({ serve, client }) => {
    const { host } = new URL((await serve({})).url);
    let seen = '';
    const proxy = createServer((socket) =>
      socket.once('data', (head) => {
        seen = String(head);
        socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
      }),
    );
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    const http = client({
      ...through(`127.0.0.1:${proxy.address().port}`),
      headers: { 'X-Key': 's3cret' },
      retries: 0,
    });
    await expect(http.get(`https://${host}/s3cret`)).rejects.toThrow('403');
    proxy.close();
    expect(seen).toMatch(`CONNECT ${host} `);
    expect(seen).not.toContain('s3cret');
  });

  test('a key without a password is sent, long headers pass, and a refusal is named', async ({ serve, client }) => {
    const site = await serve({});
    const proxy = await serve(({ headers }, response) =>
      response
        .writeHead(headers['proxy-authorization'] === `Basic ${btoa('key:')}` ? 200 : 407, {
          policy: 'a'.repeat(30_000),
        })
        .end('<p>by proxy'),
    );
    const as = (account) => client(through(proxy.url.replace('//', `//${account}@`))).get(site.url);
    expect(textOf(await as('key'))).toBe('<p>by proxy');
    await failsAs(as('me:stale'), 'proxy-refused');
    expect(proxy.requests).toHaveLength(2);
  });

  test('HTTP_PROXY and NO_PROXY are obeyed', async ({ serve, client }) => {
    const [site, exempt, proxy] = await Promise.all(
      ['site', 'exempt', 'proxy'].map((name) => serve((_, response) => response.end(name))),
    );
    const before = process.env;
    process.env = { HTTP_PROXY: new URL(proxy.url).host, NO_PROXY: new URL(exempt.url).host };
    try {
      const http = client();
      expect([textOf(await http.get(site.url)), textOf(await http.get(exempt.url))]).toEqual(['proxy', 'exempt']);
    } finally {
      process.env = before;
    }
  });
});

test.describe('servers that bend the rules', () => {
  const raw = (head: string) => (request) => request.socket.end(`HTTP/1.1 ${head}\r\nConnection: close\r\n\r\n<p>page`);

  test('gzip is read to the end of its data, and one that is cut short is not', async ({ serve, client }) => {
    const whole = gzipSync('<p>page'.repeat(99));
    const bodies = {
      '/more': Buffer.concat([whole, Buffer.from('<!-- hit -->')]),
      '/bare': whole.subarray(0, -8),
      '/cut': whole.subarray(0, -12),
    };
    const { url } = await serve((request, response) =>
      response.writeHead(200, { 'content-encoding': 'gzip' }).end(bodies[request.url]),
    );
    for (const path of ['/more', '/bare']) expect(textOf(await client().get(url + path))).toBe('<p>page'.repeat(99));
    await failsAs(client().get(`${url}/cut`), 'bad-compression');
  });

  test('a repeated Location is followed, and broken HTTP fails at once', async ({ serve, client }) => {
    const { url, requests } = await serve({
      '/twice': raw('302 Found\r\nLocation: /\r\nLocation: /'),
      '/': '<p>here',
      '/broken': raw('200 OK\r\nTwo words: a'),
    });
    expect(textOf(await client().get(`${url}/twice`))).toBe('<p>here');
    await expect(client().get(`${url}/broken`)).rejects.toThrow(/^bad-response.*render: true/s);
    expect(requests).toHaveLength(3);
  });

  test('headers and cookies from a browser go out as a browser sends them', async ({ serve, client }) => {
    const { url, requests } = await serve({});
    const http = client({ headers: { 'Accept-Encoding': 'gzip;q=1, dcb, br', 'X-Town': 'Łódź' } });
    http.cookies.fill({
      cookies: [{ name: 'town', value: 'Łódź', domain: '127.0.0.1', path: '/', expires: -1, secure: false }],
    });
    await http.get(url);
    const sent = (name) => Buffer.from(requests[0].headers[name], 'latin1').toString();
    expect(['accept-encoding', 'x-town', 'cookie'].map(sent)).toEqual(['gzip;q=1, br', 'Łódź', 'town=Łódź']);
  });
});
