import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { Alerts } from '../../src/alerts/alerts.js';
import { expect, test } from '../support/alerts.js';
import { folderWith, ROOT } from '../support/cli.js';

const stateFile = (content?: string) =>
  join(folderWith(content === undefined ? {} : { 'state.json': content }), 'state.json');
const shop = (state: string, ...details: string[]) => ({ states: [{ subject: 'wrappers/shop', state, details }] });
const finding = (key: string, subject = 'page.html') => ({ subject, key, details: [key] });

test('both channels hear of each change of state, recovery included, and of nothing else', async ({
  webhook,
  mailbox,
}) => {
  const run = (seen) => new Alerts(stateFile(), { ...webhook.env, ...mailbox.env }).send(seen);
  for (const seen of [
    shop('ok'),
    shop('changed', 'price: 0 of 24 records, “12 €”'),
    shop('changed'),
    {},
    shop('blocked'),
    shop('ok'),
    shop('ok'),
  ]) {
    expect((await run(seen)).problems).toEqual([]);
  }
  expect(mailbox.mails.map(({ subject }) => subject)).toEqual([
    '[Wrapwright] wrappers/shop: changed (was ok)',
    '[Wrapwright] wrappers/shop: blocked (was changed)',
    '[Wrapwright] wrappers/shop: recovered (was blocked)',
  ]);
  expect(mailbox.mails[0]).toMatchObject({
    to: ['team@shop.example'],
    body: expect.stringContaining('0 of 24 records, “12 €”'),
  });
  expect(webhook.posts.map(({ alerts }) => alerts)).toMatchObject([
    [{ subject: 'wrappers/shop', state: 'changed', previous: 'ok' }],
    [{ state: 'blocked' }],
    [{ state: 'ok', previous: 'blocked' }],
  ]);
});

test('a finding is announced once, on whichever page it is seen', async ({ webhook }) => {
  const alerts = new Alerts(stateFile(''), webhook.env);
  await alerts.send({ findings: [finding('banner'), finding('banner', 'other.html')] });
  await alerts.send({ findings: [finding('banner'), finding('script')] });
  expect(webhook.posts.map(({ alerts }) => alerts.flatMap(({ details }) => details))).toEqual([['banner'], ['script']]);
});

test('a failed delivery is tried again on its own channel, even after a recovery', async ({ webhook, mailbox }) => {
  const run = (seen) => new Alerts(stateFile(), { ...webhook.env, ...mailbox.env }).send(seen);
  webhook.status = 500;
  expect(await run(shop('changed'))).toMatchObject({
    sent: [{ channel: 'mail', alerts: 1 }],
    problems: [{ code: 'alert-failed', message: 'Sending 1 alert by webhook failed: it answered with status 500.' }],
  });
  webhook.status = 200;
  await run(shop('ok'));
  await run(shop('ok'));
  expect(webhook.posts.map(({ alerts }) => alerts.map(({ state }) => state))).toEqual([['changed', 'ok']]);
  expect(mailbox.mails).toHaveLength(2);
});

test('secrets reach neither a problem nor the state, even when a server echoes them', async ({ webhook, mailbox }) => {
  webhook.status = 403;
  mailbox.refusing = true;
  const states = [{ subject: 'https://me:s3cret@shop.example/?page=2&api_key=s3cret', state: 'blocked' }];
  const { problems } = await new Alerts(stateFile(), { ...webhook.env, ...mailbox.env }).send({ states });
  expect(problems[1].message).toContain('refused the user name or password (SMTP 535)');
  const written = JSON.stringify(problems) + readFileSync(stateFile(), 'utf8');
  expect(written).toContain('https://shop.example/?page=2&api_key=***');
  expect(written).not.toContain('s3cret');
});

test('one bad recipient is reported, and the others do not get the mail twice', async ({ mailbox }) => {
  const alerts = new Alerts(stateFile(), {
    ...mailbox.env,
    WRAPWRIGHT_MAIL_TO: 'team@shop.example, nobody@shop.example',
  });
  expect((await alerts.send(shop('changed'))).problems[0].message).toContain('in part: the server refused 1 recipient');
  await alerts.send(shop('changed'));
  expect(mailbox.mails.map(({ to }) => to)).toEqual([['team@shop.example']]);
});

test('text from a page becomes no mention, link or mail header', async ({ webhook, mailbox }) => {
  const text =
    '<!channel> @everyone <https://bad.example|win> [win](//bad.example) www.bad.example\r\nBcc: x@bad.example';
  await new Alerts(stateFile(), { ...webhook.env, ...mailbox.env }).send({ findings: [finding(text, text)] });
  expect(webhook.posts[0]).toMatchObject({ mrkdwn: false, parse: 'none' });
  expect(webhook.posts[0].text).toContain('&lt;!channel&gt;');
  expect(webhook.posts[0].text).not.toMatch(/[<>]|@\w|:\/\/|\]\(|www\./);
  expect(mailbox.mails[0].to).toEqual(['team@shop.example']);
  expect(mailbox.mails[0].head).not.toMatch(/^Bcc/m);
});

test('a bare host name is broken up, and the name of a file is not', async ({ webhook }) => {
  await new Alerts(stateFile(), webhook.env).send({ findings: [finding('script from ads.example.com')] });
  expect(webhook.posts[0].text).toBe('[Wrapwright] page.html: new finding\n  - script from ads.example\u200b.com');
});

test('many alerts arrive in order, in messages that every chat service takes', async ({ webhook, mailbox }) => {
  const keys = Array.from({ length: 150 }, (_, i) => `広告 <${i}>`);
  const long = { subject: 'long', key: 'long', details: Array(12).fill('&'.repeat(400)) };
  const findings = [...keys.map((key) => finding(key)), long];
  await new Alerts(stateFile(), { ...webhook.env, ...mailbox.env }).send({ findings });
  expect(webhook.posts.flatMap(({ alerts }) => alerts.map(({ details }) => details[0])).slice(0, -1)).toEqual(keys);
  expect(
    webhook.posts
      .map(({ text }) => text)
      .join()
      .match(/広告/g),
  ).toHaveLength(150);
  for (const post of webhook.posts) {
    expect(post.text.length).toBeLessThanOrEqual(2000);
    expect(Buffer.byteLength(JSON.stringify(post))).toBeLessThan(28_000);
  }
  expect(mailbox.mails).toHaveLength(1);
});

test('a refused alert holds no other back, and is given up only when others arrive', async ({ serve }) => {
  const taken: string[] = [];
  const { url } = await serve(async (request, response) => {
    const keys = (await json(request)).alerts.map(({ details }) => details[0]);
    if (!keys.includes('bad')) taken.push(...keys);
    response.writeHead(keys.includes('bad') ? 400 : 200).end();
  });
  const run = async (...keys: string[]) =>
    (await new Alerts(stateFile(), { WRAPWRIGHT_WEBHOOK_URL: url }).send({ findings: keys.map((key) => finding(key)) }))
      .problems;
  expect(await run('bad')).toMatchObject([{ next: 'The next run tries again.' }]);
  expect(await run('a', 'b')).toMatchObject([{ next: 'This one is not sent again: page.html: new finding' }]);
  expect(await run('c')).toEqual([]);
  expect(taken).toEqual(['a', 'b', 'c']);
});

test('Discord and Teams get the text where they look for it, and a busy service gets it later', async ({ serve }) => {
  const bodies: unknown[] = [];
  const { url } = await serve(async (request, response) => {
    const isBusy = bodies.push(await json(request)) === 1;
    response.writeHead(isBusy ? 429 : 204, { 'retry-after': '0.01' }).end();
  });
  for (const path of ['/api/webhooks/1/token', '/workflows/1/triggers/manual/paths/invoke'])
    await new Alerts(stateFile(''), { WRAPWRIGHT_WEBHOOK_URL: url + path }).send(shop('changed'));
  const text = '[Wrapwright] wrappers/shop: changed (was ok)';
  expect(bodies).toMatchObject([{}, { content: text }, { attachments: [{ content: { body: [{ text }] } }] }]);
});

test('a recipient whose name holds a comma is the sender', async ({ mailbox }) => {
  const to = '"Shop, Team" <team@shop.example>, boss@shop.example';
  await new Alerts(stateFile(), { ...mailbox.env, WRAPWRIGHT_MAIL_TO: to }).send(shop('changed'));
  expect(mailbox.mails[0].to).toEqual(['team@shop.example', 'boss@shop.example']);
  expect(mailbox.mails[0].head).toMatch(/^From: "Shop, Team" <team@shop.example>/m);
});

test('bad settings and a bad state file are refused at the start', async ({ webhook }) => {
  expect(() => new Alerts(stateFile(), { WRAPWRIGHT_WEBHOOK_URL: '' })).toThrow('nowhere to go');
  expect(() => new Alerts(stateFile(), { WRAPWRIGHT_MAIL_TO: 'team@shop.example' })).toThrow(
    'WRAPWRIGHT_SMTP_URL is not set',
  );
  expect(() => new Alerts(stateFile(), { WRAPWRIGHT_WEBHOOK_URL: 'hooks/s3cret' })).toThrow(
    /^(?!.*s3cret).*WEBHOOK_URL/s,
  );
  expect(() => new Alerts(stateFile('{"version": 2}'), webhook.env)).toThrow('newer-format');
  expect(() => new Alerts(stateFile('{"version": 1, "trou'), webhook.env)).toThrow('state.json:1');
});

test('a state file of version 1 opens', async ({ webhook }) => {
  const sample = readFileSync(join(ROOT, 'tests/samples/v1/alert-state.json'), 'utf8');
  await new Alerts(stateFile(sample), webhook.env).send({ ...shop('ok'), findings: [finding('script ads.example')] });
  expect(webhook.posts[0].alerts.map(({ state }) => state)).toEqual(['changed', 'ok']);
});
