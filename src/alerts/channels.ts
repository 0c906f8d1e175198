import { UsageError } from '../base/problem.js';
import type { Environment } from '../wrapper/access/access.js';
import type { Channel } from './delivery.js';
import { mailChannel } from './mail.js';
import { webhookChannel } from './webhook.js';

const WEBHOOK_URL = 'WRAPWRIGHT_WEBHOOK_URL';
const SMTP_URL = 'WRAPWRIGHT_SMTP_URL';
const MAIL_TO = 'WRAPWRIGHT_MAIL_TO';
const MAIL_FROM = 'WRAPWRIGHT_MAIL_FROM';

/** The channels that the environment sets up. At least one must be. */
export function channelsFrom(environment: Environment): Channel[] {
  const setting = (name: string): string | undefined => environment[name]?.trim() || undefined;
  const [webhook, smtp, to] = [WEBHOOK_URL, SMTP_URL, MAIL_TO].map(setting);
  if (!smtp !== !to)
    throw settingError(`${smtp ? MAIL_TO : SMTP_URL} is not set.`, `Mail needs both ${SMTP_URL} and ${MAIL_TO}.`);
  const channels: Channel[] = [];
  if (webhook) channels.push(webhookChannel(addressIn(WEBHOOK_URL, webhook, /^https?:$/, 'https://host/path')));
  if (smtp && to) {
    const server = addressIn(SMTP_URL, smtp, /^smtps?:$/, 'smtps://user:password@host:465');
    channels.push(mailChannel(server, to, setting(MAIL_FROM)));
  }
  if (channels.length) return channels;
  throw settingError('Alerts have nowhere to go.', `Set ${WEBHOOK_URL}, or ${SMTP_URL} and ${MAIL_TO}.`);
}

function settingError(message: string, next: string): UsageError {
  return new UsageError({ code: 'alert-settings', message, next });
}

function addressIn(name: string, value: string, scheme: RegExp, form: string): URL {
  const url = URL.parse(value);
  if (url?.hostname && scheme.test(url.protocol)) return url;
  throw settingError(
    `${name} is not an address of the right kind.`,
    `Write it as ${form}, and percent-encode marks such as / and # in a password.`,
  );
}
