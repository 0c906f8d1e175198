import { type Address, type Part, parseAddress } from './address.js';
import { ANY, holdsId } from './pattern.js';
import type { Rewrite, UrlRule } from './rule.js';

const TRACKING_TAG =
  /^\?(utm_\w+|(g|fb|ms|d|y|tw|tt)cli?k?id|[gw]braid|gad_\w+|srsltid|mc_[ce]id|_ga|_gl|_hs(enc|mi)|igshid|mkt_tok|(pk|mtm)_\w+)$/i;
const SURE_SESSION = /^\?((j|php|asp)sess(ion)?id\w*|oscsid|zenid|cftoken)$/i;
/** These may also name a story or a talk, so their value has to be a token. */
const LIKELY_SESSION = /^\?(sid|\w*sess(ion)?_?id)$/i;
const LEAST_TOKEN_LENGTH = 16;

/** Whether a parameter is known by its name to tell visitors apart, and not pages. */
export function namesVisitor(part: Part): boolean {
  return [TRACKING_TAG, SURE_SESSION, LIKELY_SESSION].some((name) => name.test(part));
}

const isToken = (value: string): boolean =>
  value.length >= LEAST_TOKEN_LENGTH && /[a-z]/i.test(value) && holdsId(value);

/**
 * The rules for this address that cannot hide content: they drop its session id and tracking tags, and sort its query.
 * `changedLinks` are those of a copy whose links differ from its original's. A token that they hand on is a session's.
 */
export function harmlessRulesFor(url: string, changedLinks: readonly string[] = []): UrlRule[] {
  const address = parseAddress(url);
  if (!address) return [];
  const handedOn = new Set(
    changedLinks
      .flatMap((link) => parseAddress(link)?.parameters ?? [])
      .flatMap(({ part, value }) => (isToken(value) ? part : [])),
  );
  const drops = address.parameters.flatMap(({ part, value }): Rewrite[] => {
    const dropping = (pattern: string): Rewrite[] => [
      { context: { [part]: pattern }, transformation: { [part]: null } },
    ];
    if (TRACKING_TAG.test(part) || SURE_SESSION.test(part)) return dropping(ANY);
    return isToken(value) && (LIKELY_SESSION.test(part) || handedOn.has(part)) ? dropping('{id}') : [];
  });
  const sorting =
    address.parameters.length > 1 ? [{ context: { query: ANY }, transformation: { query: '{sorted}' } }] : [];
  return [...drops, ...sessionInPath(address), ...sorting].map((rewrite) => ({ ...rewrite, domains: [address.host] }));
}

function sessionInPath({ path }: Address): Rewrite[] {
  const [name] = /;jsessionid=/i.exec(path) ?? [];
  return name ? [{ context: { path: `${ANY}${name}{segment}` }, transformation: { path: '{1}' } }] : [];
}
