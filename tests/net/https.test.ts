import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { folderWith, jsonLines, run, wrapwright } from '../support/cli.js';
import { expect, test } from '../support/server.js';

const WRAPPER = 'version: 1\nheaders: { x-key: mine }\npatterns: { title: { rule: { css: h1 } } }';
const SELF_SIGNED = `req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=test
  -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem`.split(/\s+/);

test('https needs a trusted certificate, and its headers do not follow a redirect to http', async ({ serve }) => {
  const cwd = folderWith({ 'site/wrapper.yaml': WRAPPER });
  expect(await run('openssl', SELF_SIGNED, { cwd })).toMatchObject({ code: 0 });
  const [key, cert] = ['key.pem', 'cert.pem'].map((file) => readFileSync(join(cwd, file)));
  const plain = await serve({ '/': '<h1>Plain</h1>' });
  const server = createServer({ key, cert }, ({ url, headers }, response) => {
    if (url === '/down') response.writeHead(302, { location: plain.url }).end();
    else response.end(`<h1>Secure, ${headers['x-key']}</h1>`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `https://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const extract = async (trusted: string | undefined, ...inputs: string[]) =>
    jsonLines(
      (await wrapwright(['extract', 'site', ...inputs], { cwd, env: { NODE_EXTRA_CA_CERTS: trusted } })).stdout,
    );
  try {
    expect(await extract('cert.pem', url, `${url}/down`)).toMatchObject([
      { data: { title: 'Secure, mine' } },
      { data: { title: 'Plain' } },
    ]);
    expect(plain.requests[0].headers['x-key']).toBeUndefined();
    expect(await extract(undefined, url, plain.url.replace('http', 'https'))).toMatchObject([
      { error: { code: 'tls', message: expect.stringContaining('NODE_EXTRA_CA_CERTS') } },
      { error: { code: 'tls', message: expect.stringContaining('Try http://') } },
    ]);
  } finally {
    server.close().closeAllConnections();
  }
});
