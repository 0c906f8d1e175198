import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '../support/alerts.js';
import { folderWith, run, wrapwright } from '../support/cli.js';

async function selfSigned() {
  const cwd = folderWith();
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=mail';
  const rest = '-addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem';
  expect(await run('openssl', `${request} ${rest}`.split(' '), { cwd })).toMatchObject({ code: 0 });
  return { key: readFileSync(join(cwd, 'key.pem')), cert: readFileSync(join(cwd, 'cert.pem')) };
}

/** Node reads NODE_EXTRA_CA_CERTS when it starts, so the alert comes from the command. */
function alert(env: Record<string, string>) {
  const cwd = folderWith({
    'shop/wrapper.yaml': 'version: 1\npatterns: { title: { rule: { css: h1 } } }',
    'page.html': '<p>Gone</p>',
  });
  return wrapwright(['check', 'shop', 'page.html', '--alerts', 'alerts.json'], { cwd, env });
}

test('mail goes over TLS only to a server whose certificate is trusted', async ({ openMailbox }) => {
  const { env, mails } = await openMailbox({ secure: true, ...(await selfSigned()) });
  expect((await alert(env)).stderr).toContain("the server's certificate is not trusted");
  expect(mails).toEqual([]);
  await alert({ ...env, NODE_EXTRA_CA_CERTS: 'cert.pem' });
  expect(mails).toMatchObject([{ secure: true, subject: '[Wrapwright] shop: changed (was ok)' }]);
});

test('a relay on this machine may ask for STARTTLS, with any certificate', async ({ openMailbox }) => {
  const { env, mails } = await openMailbox(await selfSigned());
  await alert(env);
  expect(mails).toMatchObject([{ secure: true, subject: '[Wrapwright] shop: changed (was ok)' }]);
});
