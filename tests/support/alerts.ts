import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { json, text } from 'node:stream/consumers';
import { SMTPServer, type SMTPServerOptions } from 'smtp-server';
import { test as base } from './server.js';

export const WEBHOOK_SECRET = 'hook-s3cret';
export const SMTP_PASSWORD = 'mail-s3cret/#';

interface Webhook {
  /** The variables that point Wrapwright at it. */
  env: Record<string, string>;
  posts: { text: string; alerts: { subject: string; state: string; previous?: string; details: string[] }[] }[];
  /** Set it to 500 to make deliveries fail. */
  status: number;
}

interface Mailbox {
  env: Record<string, string>;
  mails: { to: string[]; secure: boolean; subject: string; head: string; body: string }[];
  /** Set it to make deliveries fail. Addresses that start with `nobody@` are always refused. */
  refusing: boolean;
}

function parseMail(raw: string) {
  const headEnd = raw.indexOf('\r\n\r\n');
  const head = raw.slice(0, headEnd).replace(/\r\n[ \t]+/g, ' ');
  const encoded = raw.slice(headEnd + 4);
  const quoted = encoded
    .replace(/=\r\n/g, '')
    .replaceAll('%', '%25')
    .replace(/=([0-9A-F]{2})/g, '%$1');
  const body = head.includes('quoted-printable') ? decodeURIComponent(quoted) : encoded;
  return { head, subject: /^Subject: (.*)/m.exec(head)?.[1] ?? '', body: body.replaceAll('\r\n', '\n') };
}

/** A real HTTP server and a real SMTP server on loopback, which keep what they are sent. */
export const test = base.extend<{
  webhook: Webhook;
  mailbox: Mailbox;
  openMailbox(options: SMTPServerOptions): Promise<Mailbox>;
}>({
  async webhook({ serve }, use) {
    const webhook: Webhook = { env: {}, posts: [], status: 200 };
    const { url } = await serve(async (request, response) => {
      const post = (await json(request)) as Webhook['posts'][number];
      if (webhook.status < 300) webhook.posts.push(post);
      response.writeHead(webhook.status).end(request.url);
    });
    webhook.env = { WRAPWRIGHT_WEBHOOK_URL: `${url}/services/${WEBHOOK_SECRET}` };
    await use(webhook);
  },

  async openMailbox({}, use) {
    const servers: SMTPServer[] = [];
    await use(async (options) => {
      const mailbox: Mailbox = { env: {}, mails: [], refusing: false };
      const server = new SMTPServer({
        ...options,
        disableReverseLookup: true,
        onAuth({ username, password }, _, done) {
          if (password === SMTP_PASSWORD && !mailbox.refusing) done(null, { user: username });
          else done(new Error(`No such password as ${password}`));
        },
        onRcptTo: ({ address }, _, done) => done(address.startsWith('nobody@') ? new Error('No such user') : null),
        async onData(stream, { envelope, secure }, done) {
          const to = envelope.rcptTo.map(({ address }) => address);
          mailbox.mails.push({ to, secure, ...parseMail(await text(stream)) });
          done();
        },
      });
      // A client that distrusts the certificate hangs up, which is an error to the server.
      servers.push(server.on('error', () => {}));
      await once(server.listen(0, '127.0.0.1'), 'listening');
      const { port } = server.server.address() as AddressInfo;
      mailbox.env = {
        WRAPWRIGHT_SMTP_URL: `smtp${options.secure ? 's' : ''}://robot:${encodeURIComponent(SMTP_PASSWORD)}@127.0.0.1:${port}`,
        WRAPWRIGHT_MAIL_TO: 'team@shop.example',
      };
      return mailbox;
    });
    await Promise.all(servers.map((server) => new Promise((closed) => server.close(closed))));
  },

  mailbox: async ({ openMailbox }, use) =>
    use(await openMailbox({ disabledCommands: ['STARTTLS'], allowInsecureAuth: true })),
});

export { expect } from '@playwright/test';
