import {
  isSecretName,
  keepCookieHeader,
  keepSecret,
  keepSecretAfter,
  keepSecretsIn,
  looksRandom,
} from '../../base/secrets.js';
import { type Access, addressesOf, type Environment, type Step } from './access.js';

const VARIABLE = /(?<!\$)\$\{([A-Za-z_]\w*)\}/g;
/** What says who signs in. Pages show it, and it opens nothing. */
const ACCOUNT_NAME = /user|mail|login|account|name|org|company|tenant|phone/i;
const PASSWORD_NAME = /pass(?!enger)|pwd|\bpin\b/i;
/** Their values say what the client is and wants, however random they look. */
const PUBLIC_HEADER = /^(accept|user-agent|referer|origin|content-|sec-|if-)/i;

/** Marks what a wrapper sends to identify itself as secret, wherever it is written and whatever its variable is called. */
export function keepSecretsOf(access: Access, environment: Environment): void {
  const { headers, proxy, login, steps = [], each = [], settings = {} } = access;
  const expanded = (written: string): string => written.replace(VARIABLE, (_, name) => environment[name] ?? '');
  const keepVariables = (written: string, isSecret: (name: string, value: string) => boolean): void => {
    for (const [, name = ''] of written.matchAll(VARIABLE)) {
      const value = environment[name] ?? '';
      if (!/^https?:/i.test(value) && (isSecretName(name) || isSecret(name, value))) keepSecret(value);
    }
  };
  const keepAddress = (written: string): void => {
    keepSecretsIn(expanded(written), { isLasting: true });
    keepVariables(written, (_, value) => looksRandom(value));
  };
  const keepTyped = ({ fill = '', value = '', goto }: Step, isLogin: boolean): void => {
    const typed = String(value);
    if (PASSWORD_NAME.test(fill)) keepSecret(expanded(typed));
    keepVariables(typed, (name) => isLogin && !ACCOUNT_NAME.test(`${name} ${fill}`) && !expanded(typed).includes('@'));
    if (goto) keepAddress(goto);
  };

  for (const [name, written] of Object.entries({ ...settings.extraHTTPHeaders, ...headers })) {
    if (/^cookie$/i.test(name)) keepCookieHeader(expanded(written));
    else keepHeader(name, expanded(written));
    keepVariables(written, () => false);
  }
  for (const address of [...addressesOf(access), login?.url ?? '']) keepAddress(address);
  if (proxy) keepSecretsIn(expanded(proxy).replace(/^(?!\w+:\/\/)/, 'http://'), { isLasting: true });
  for (const step of [...steps, ...each]) keepTyped(step, false);
  for (const step of login?.steps ?? []) keepTyped(step, true);
  for (const account of [settings.httpCredentials ?? [], settings.proxy ?? []].flat())
    keepSecret(account.password ?? '');
}

function keepHeader(name: string, value: string): void {
  if (PUBLIC_HEADER.test(name) || !(isSecretName(name) || looksRandom(value))) return;
  const [, scheme = '', credentials = value] = /^(\w+) +(.+)/.exec(value) ?? [];
  keepSecret(credentials);
  if (scheme) keepSecretAfter(`${scheme} `, credentials);
  if (/^basic$/i.test(scheme))
    keepSecret(
      Buffer.from(credentials, 'base64')
        .toString()
        .replace(/^[^:]*:/, ''),
    );
}
