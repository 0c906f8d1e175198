import { setTimeout as sleep } from 'node:timers/promises';
import { parse } from 'tldts';
import { describeError } from '../base/problem.js';
import { shorten } from '../base/wording.js';
import { HttpClient } from '../net/http.js';
import { type Channel, DELIVERY_TIMEOUT_MS, type Delivery } from './delivery.js';
import { type Alert, alertText } from './message.js';

/** Discord takes 2,000 characters, Slack shows 4,000, and Teams takes 28 kB. */
const LONGEST_TEXT = 2000;
const MOST_BYTES = 24_000;
/** These are about the message, which would be refused again. */
const REFUSING_STATUSES = [400, 413, 422];
const MOST_WAITS = 3;
const ZERO_WIDTH_SPACE = '\u200b';
/** In `ads.example.com`, `.example` and `.com`. Chat services link a name that ends in a real top-level domain. */
const DOTTED_ENDING = /\.(xn--[\w-]+|\p{L}{2,})/gu;

/** Slack's own markup starts with `<`. Other services act on `@name`, `[a](b)` and bare addresses. */
function inertInChat(text: string): string {
  return text
    .replace(DOTTED_ENDING, (ending) => (parse(`host${ending}`).isIcann ? ZERO_WIDTH_SPACE + ending : ending))
    .replace(/@|:(?=\/\/)|\](?=\()|\bwww(?=\.)/gi, `$&${ZERO_WIDTH_SPACE}`)
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;');
}

const chatText = (alerts: readonly Alert[]): string => inertInChat(`[Wrapwright] ${alertText(alerts)}`);

function teamsCard(text: string): object {
  const body = text.split(/\n+/).map((line) => ({ type: 'TextBlock', text: line, wrap: true, spacing: 'None' }));
  const content = { type: 'AdaptiveCard', version: '1.4', body };
  return { type: 'message', attachments: [{ contentType: 'application/vnd.microsoft.card.adaptive', content }] };
}

/** Discord and Teams do not show Slack's `text`, and are known by the paths of their webhooks. */
function keysFor({ pathname }: URL, text: string): object {
  if (/^\/api(\/v\d+)?\/webhooks\/[^/]+\/[^/]+$/.test(pathname)) return { content: text };
  return /\/workflows\/.+\/triggers\//.test(pathname) ? teamsCard(text) : {};
}

/** Chat services show the text and ignore `alerts`; programs do the opposite. */
function bodyFor(url: URL, alerts: readonly Alert[]): object {
  const text = shorten(chatText(alerts), LONGEST_TEXT).replace(/\p{Surrogate}/gu, '');
  const plainly = { mrkdwn: false, parse: 'none', unfurl_links: false, unfurl_media: false };
  return { version: 1, text, ...plainly, ...keysFor(url, text), alerts };
}

/** Chat services take about one message a second, and say how long to wait for the next. */
async function post(client: HttpClient, url: URL, body: object): Promise<number> {
  for (let waits = 0; ; waits++) {
    const { status, headers } = await client.postJson(url.href, body);
    const pause = (Number(headers['retry-after']) || 1) * 1000;
    if (status !== 429 || waits === MOST_WAITS || pause > DELIVERY_TIMEOUT_MS) return status;
    await sleep(pause);
  }
}

export function webhookChannel(url: URL): Channel {
  return {
    name: 'webhook',
    fits: (alerts) =>
      chatText(alerts).length <= LONGEST_TEXT && Buffer.byteLength(JSON.stringify(bodyFor(url, alerts))) <= MOST_BYTES,
    async send(alerts): Promise<Delivery> {
      const client = new HttpClient({ timeout: DELIVERY_TIMEOUT_MS });
      try {
        const status = await post(client, url, bodyFor(url, alerts));
        if (status < 300) return { outcome: 'sent' };
        const outcome = status === 429 ? 'down' : REFUSING_STATUSES.includes(status) ? 'refused' : 'failed';
        return { outcome, fault: `it answered with status ${status}` };
      } catch (error) {
        return { outcome: 'down', fault: describeError(error).code.replaceAll('-', ' ') };
      } finally {
        await client.close();
      }
    },
  };
}
