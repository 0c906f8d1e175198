import { unescape as percentDecode } from 'node:querystring';
import { describeError, UsageError } from '../base/problem.js';
import { count } from '../base/wording.js';
import { HttpClient } from '../net/http.js';
import type { Environment } from '../wrapper/access.js';
import { type Alert, alertText, alertTitle, webhookBody } from './message.js';

const WEBHOOK_URL = 'WRAPWRIGHT_WEBHOOK_URL';
const SMTP_URL = 'WRAPWRIGHT_SMTP_URL';
const MAIL_TO = 'WRAPWRIGHT_MAIL_TO';
const MAIL_FROM = 'WRAPWRIGHT_MAIL_FROM';

const DELIVERY_TIMEOUT_MS = 15_000;
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;
const MAIL_FAULTS: Record<string, string> = {
  EAUTH: 'the server refused the user name or password',
  EENVELOPE: 'the server refused the sender or the recipients',
  EMESSAGE: 'the server refused the message',
  ETLS: 'the server offers no encryption, which a password needs',
  ETIMEDOUT: 'the server did not answer in time',
  EDNS: 'the host name was not found',
};

/** Reasons are in our own words: a webhook's path is its secret, and a server may echo what it was sent. */
interface Delivery {
  sent: boolean;
  fault?: string;
}

export interface Channel {
  name: 'webhook' | 'mail';
  deliver(alerts: readonly Alert[]): Promise<Delivery>;
}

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

function webhookChannel(url: URL): Channel {
  return {
    name: 'webhook',
    async deliver(alerts): Promise<Delivery> {
      const client = new HttpClient({ timeout: DELIVERY_TIMEOUT_MS });
      try {
        const { status } = await client.postJson(url.href, webhookBody(alerts));
        return status < 300 ? { sent: true } : { sent: false, fault: `it answered with status ${status}` };
      } catch (error) {
        return { sent: false, fault: describeError(error).code.replaceAll('-', ' ') };
      } finally {
        await client.close();
      }
    },
  };
}

interface MailError extends Error {
  code?: string;
  responseCode?: number;
}

function mailFault({ code = '', responseCode, message }: MailError): string {
  // The library replaces the code of a TLS error with its own, so only the message tells.
  if (!responseCode && /certificate/i.test(message))
    return "the server's certificate is not trusted (name a private authority in NODE_EXTRA_CA_CERTS)";
  const fault = MAIL_FAULTS[code] ?? 'the connection or its encryption failed';
  return responseCode ? `${fault} (SMTP ${responseCode})` : fault;
}

function mailChannel(server: URL, to: string, from: string | undefined): Channel {
  const [user, pass] = [server.username, server.password].map((part) => percentDecode(part));
  const isLocal = LOOPBACK.test(server.hostname);
  const secure = server.protocol === 'smtps:';
  return {
    name: 'mail',
    async deliver(alerts): Promise<Delivery> {
      const { createTransport } = await import('nodemailer');
      const transport = createTransport({
        host: server.hostname.replace(/^\[|\]$/g, ''),
        port: Number(server.port) || undefined,
        secure,
        auth: user ? { user, pass } : undefined,
        // A password never crosses a network in the clear. A relay on this machine seldom has a valid certificate.
        requireTLS: Boolean(user) && !isLocal,
        tls: { rejectUnauthorized: secure || !isLocal },
        connectionTimeout: DELIVERY_TIMEOUT_MS,
        greetingTimeout: DELIVERY_TIMEOUT_MS,
        socketTimeout: DELIVERY_TIMEOUT_MS,
      });
      try {
        const mail = {
          from: from ?? to.split(',')[0],
          to,
          subject: alertTitle(alerts),
          text: `${alertText(alerts)}\n`,
        };
        const { rejected } = await transport.sendMail(mail);
        return {
          sent: true,
          fault: rejected.length ? `the server refused ${count(rejected.length, 'recipient')}` : undefined,
        };
      } catch (error) {
        return { sent: false, fault: mailFault(error as MailError) };
      } finally {
        transport.close();
      }
    },
  };
}
