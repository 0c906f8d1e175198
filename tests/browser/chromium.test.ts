import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { findChromium, launchChromium } from '../../src/browser/chromium.js';
import { PageReader } from '../../src/inputs/page-reader.js';
import { textOf } from '../../src/page/text.js';
import { folderWith } from '../support/cli.js';
import { expect, test } from '../support/server.js';

test('the sandbox is tried first, and without it the browser still asks for nothing but the page', async ({
  serve,
}) => {
  // Only the whole browser has services of its own that could call out.
  const whole = process.env.SYSTEM_CHROMIUM ?? findChromium();
  const folder = folderWith({
    'browser.sh': `#!/bin/sh
      case "$*" in *--no-sandbox*) echo without >> "$(dirname "$0")/starts"; exec "${whole}" "$@";; esac
      echo with >> "$(dirname "$0")/starts"; echo 'No usable sandbox!' >&2; exit 1`,
  });
  chmodSync(join(folder, 'browser.sh'), 0o755);
  const proxy = await serve((_, response) => response.end('<html><form><input name=email><input type=password>'));
  const { getuid } = process;
  process.getuid = () => 1000;
  const browser = await launchChromium({
    executablePath: join(folder, 'browser.sh'),
    proxy: { server: proxy.url },
  }).finally(() => {
    process.getuid = getuid;
  });
  await (await browser.newPage()).goto(`${proxy.url}/form`, { waitUntil: 'networkidle' });
  await browser.close();
  expect(readFileSync(join(folder, 'starts'), 'utf8')).toBe('with\nwithout\n');
  expect(proxy.requests.map(({ url }) => url).filter((url) => !url.startsWith(proxy.url))).toEqual([]);
  expect(proxy.tunnels).toEqual([]);
});

test('the proxy of the environment, with its password and exceptions, serves plain and rendered pages alike', async ({
  serve,
}) => {
  const [site, exempt] = await Promise.all([serve({ '/': '<p>site' }), serve({ '/': '<p>exempt' })]);
  const proxy = await serve(({ headers }, response) =>
    headers['proxy-authorization'] === `Basic ${btoa('ada:100%')}`
      ? response.end('<html><p>proxy')
      : response.writeHead(407, { 'proxy-authenticate': 'Basic realm="office"' }).end(),
  );
  const before = process.env;
  process.env = { ...before, http_proxy: proxy.url.replace('//', '//ada:100%@'), no_proxy: new URL(exempt.url).host };
  try {
    for (const render of [false, true]) {
      const reader = new PageReader({ render });
      const pages = await Promise.all([site, exempt].map(({ url }) => reader.read(url))).finally(() => reader.close());
      expect(pages.map(({ root }) => textOf(root))).toEqual(['proxy', 'exempt']);
    }
  } finally {
    process.env = before;
  }
});
