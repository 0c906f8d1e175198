import { compareText } from '../../base/collections.js';

/** `url`, `scheme`, `host`, `path`, `query`, or `?name` for one parameter. */
export type Part = string;

interface Parameter {
  part: Part;
  value: string;
  /** As written: `?all` and `?all=` have the same value. */
  text: string;
}

/** A web address in the one spelling that RFC 3986 allows everywhere. */
export interface Address {
  url: string;
  scheme: string;
  host: string;
  path: string;
  query: string;
  parameters: Parameter[];
  /** A fragment that names a view of a single-page application. Others name a place in the same page. */
  route: string;
}

export const WHOLE_PARTS = ['url', 'scheme', 'host', 'path', 'query'] as const;

// A semicolon also stands inside values (`ids=1;2`), so it separates only before a name.
const SEPARATOR = /&|;(?=[\w.-]{1,64}=)/;
/** URL parsers take `*.shop.example` and `{tenant}.shop.example`, which are patterns and no addresses. */
const PLACEHOLDER_IN_HOST = /[*{}]/;
/** As in `#/boots`, `#!boots`, `#boots/4` and `#page=2`. `#:~:text=` only scrolls. */
const ROUTE = /^#(?!:~:)(!|[^/=]*[/=])./;
const ESCAPE_OR_RESERVED = /%[\da-f]{2}|[%{|}]/gi;
const ESCAPE = /%[\dA-F]{2}/g;
const UNRESERVED = /[\w.~-]/;
const PLAIN_IN_PATH = /[!$&'()*+,:=@[\]]/;
const PLAIN_IN_QUERY = /[!$()*,/:?@[\]]/;

const characterOf = (escaped: string): string => String.fromCharCode(Number.parseInt(escaped.slice(1), 16));

/** Works on single bytes, so escapes that are not UTF-8 survive. Braces and bars are kept for patterns. */
function standardEscapes(text: string): string {
  return text.replace(ESCAPE_OR_RESERVED, (found) => {
    if (found.length === 1) return encodeURIComponent(found);
    return UNRESERVED.test(characterOf(found)) ? characterOf(found) : found.toUpperCase();
  });
}

function parseParameter(text: string): Parameter {
  const equals = text.indexOf('=');
  if (equals < 0) return { part: `?${text}`, value: '', text };
  return { part: `?${text.slice(0, equals)}`, value: text.slice(equals + 1), text };
}

/** Nothing, unless the text is an absolute http or https address. A user name and password are left out. */
export function parseAddress(text: string): Address | undefined {
  const parsed = URL.parse(text);
  const scheme = parsed?.protocol.slice(0, -1);
  if (!parsed || (scheme !== 'http' && scheme !== 'https')) return undefined;
  const { host, hash } = parsed;
  if (PLACEHOLDER_IN_HOST.test(host)) return undefined;
  const path = standardEscapes(parsed.pathname);
  const query = standardEscapes(parsed.search.slice(1));
  const route = ROUTE.test(hash) ? standardEscapes(hash) : '';
  const parameters = query ? query.split(SEPARATOR).filter(Boolean).map(parseParameter) : [];
  return { url: assemble({ scheme, host, path, query, route }), scheme, host, path, query, parameters, route };
}

function assemble({ scheme, host, path, query, route }: Omit<Address, 'url' | 'parameters'>): string {
  return `${scheme}://${host}${path.startsWith('/') ? '' : '/'}${path}${query && '?'}${query}${route}`;
}

export function isParameter(part: Part): boolean {
  return part.startsWith('?');
}

/** The values of a repeated parameter are joined by `&`. */
export function partOf(address: Address, part: Part): string | undefined {
  if (!isParameter(part)) return address[part as (typeof WHOLE_PARTS)[number]];
  let joined: string | undefined;
  for (const parameter of address.parameters) {
    if (parameter.part === part) joined = joined === undefined ? parameter.value : `${joined}&${parameter.value}`;
  }
  return joined;
}

export function separatorOf(address: Address): string {
  return address.parameters.length > 1 && !address.query.includes('&') ? ';' : '&';
}

/** The address with new text in some parts, and without those that are `null`. */
export function withParts(address: Address, changes: ReadonlyMap<Part, string | null>): Address | undefined {
  if (changes.has('url')) return parseAddress(changes.get('url') ?? '');
  const changed = (part: Part, old: string): string => (changes.has(part) ? (changes.get(part) ?? '') : old);
  return parseAddress(
    assemble({
      scheme: changed('scheme', address.scheme),
      host: changed('host', address.host),
      path: changed('path', address.path),
      query: changed('query', queryWith(address, changes)),
      route: address.route,
    }),
  );
}

function queryWith(address: Address, changes: ReadonlyMap<Part, string | null>): string {
  const unwritten = new Set([...changes.keys()].filter(isParameter));
  if (unwritten.size === 0) return address.query;
  const texts: string[] = [];
  const write = (part: Part): void => {
    for (const value of changes.get(part)?.split('&') ?? []) texts.push(`${part.slice(1)}=${value}`);
  };
  const added = [...unwritten].filter((part) => partOf(address, part) === undefined);
  for (const { part, text } of address.parameters) {
    if (!changes.has(part)) texts.push(text);
    // A renamed parameter keeps its place.
    else if (unwritten.delete(part)) [part, ...added.splice(0)].forEach(write);
  }
  added.forEach(write);
  return texts.join(separatorOf(address));
}

/** The values of a repeated parameter keep their order, which often has a meaning. */
export function sortedQuery(address: Address): string {
  const sorted = address.parameters.toSorted((a, b) => compareText(a.part, b.part));
  return sorted.map(({ text }) => text).join('&');
}

function unescapeWhere(plain: RegExp, text: string): string {
  return text.replace(ESCAPE, (escaped) => (plain.test(characterOf(escaped)) ? characterOf(escaped) : escaped));
}

/** Without the escapes that most servers read as the plain mark, and with `+` for a space in the query. */
export function unescaped(address: Address, part: Part): string {
  if (part === 'url') {
    return assemble({ ...address, path: unescaped(address, 'path'), query: unescaped(address, 'query') });
  }
  const text = partOf(address, part) ?? '';
  if (part === 'path') return unescapeWhere(PLAIN_IN_PATH, text);
  return unescapeWhere(PLAIN_IN_QUERY, text).replaceAll('%20', '+');
}

/** A parameter's value as a path would spell it. */
export function asPathText(value: string): string {
  const spaced = value.replaceAll('+', '%20').replaceAll('%2F', '/').replaceAll('?', '%3F');
  return unescapeWhere(PLAIN_IN_PATH, spaced);
}
