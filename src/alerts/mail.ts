import { unescape as percentDecode } from 'node:querystring';
import { count } from '../base/wording.js';
import { type Channel, DELIVERY_TIMEOUT_MS, type Delivery } from './delivery.js';
import { alertText, alertTitle } from './message.js';

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;
const MAIL_FAULTS: Record<string, string> = {
  EAUTH: 'the server refused the user name or password',
  EENVELOPE: 'the server refused the sender or the recipients',
  EMESSAGE: 'the server refused the message',
  ETLS: 'the server offers no encryption, which a password needs',
  ETIMEDOUT: 'the server did not answer in time',
  EDNS: 'the host name was not found',
};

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

export function mailChannel(server: URL, to: string, from: string | undefined): Channel {
  const [user, pass] = [server.username, server.password].map((part) => percentDecode(part));
  const isLocal = LOOPBACK.test(server.hostname);
  const secure = server.protocol === 'smtps:';
  return {
    name: 'mail',
    fits: () => true,
    async send(alerts): Promise<Delivery> {
      const [{ createTransport }, { default: parseAddresses }] = await Promise.all([
        import('nodemailer'),
        import('nodemailer/lib/addressparser'),
      ]);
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
          from: from ?? parseAddresses(to, { flatten: true })[0],
          to,
          subject: alertTitle(alerts),
          text: `${alertText(alerts)}\n`,
        };
        const { rejected } = await transport.sendMail(mail);
        return {
          outcome: 'sent',
          fault: rejected.length ? `the server refused ${count(rejected.length, 'recipient')}` : undefined,
        };
      } catch (error) {
        const { code, responseCode = 0 } = error as MailError;
        const isRefused = code === 'EMESSAGE' && responseCode >= 500;
        return { outcome: isRefused ? 'refused' : 'down', fault: mailFault(error as MailError) };
      } finally {
        transport.close();
      }
    },
  };
}
