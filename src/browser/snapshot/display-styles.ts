import { decode } from '../../base/bytes.js';
import { getOrAdd, groupBy } from '../../base/collections.js';
import { SCOPE_ATTRIBUTE } from '../../page/frozen.js';
import { attribute, type ElementNode, type Page, rawText } from '../../page/tree.js';
import { absoluteUrl } from '../../page/urls.js';
import { isHidden } from '../../page/visibility.js';
import type { ScopeStyles, StyleSheet } from '../in-page/style-sheets.js';

const HEADER = '/* wrapwright styles 1: for display only. The data never depends on this file. */';
const MOST_IMPORT_DEPTH = 4;
/** Pictures and fonts are embedded while they are small, so that a snapshot stays fit for git. */
const MOST_ASSET_BYTES = 100_000;
const MOST_EMBEDDED_BYTES = 1_000_000;
const MOST_ASSETS = 100;
const ASSETS_AT_ONCE = 6;

const ADDRESS = String.raw`"([^"\n]*)"|'([^'\n]*)'`;
const IMPORT = new RegExp(String.raw`@import\s*(?:url\(\s*(?:${ADDRESS}|([^)\s]*))\s*\)|${ADDRESS})([^;{}]*);`, 'gi');
const URL_TOKEN = new RegExp(String.raw`url\(\s*(?:${ADDRESS}|([^()\s"']+))\s*\)`, 'gi');
const COMMENT_OR_STRING = /\/\*[\s\S]*?\*\/|("(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')/g;

/** Gives nothing for a resource that cannot be had. The snapshot then only looks plainer. */
export type FetchResource = (url: string) => Promise<{ body: Uint8Array; type: string } | undefined>;

export interface NamedStyles extends ScopeStyles {
  /** The value of `data-ww-scope` on the shadow host or frame. The main document's is empty. */
  name: string;
}

/** The styles that a plain page names. Those inside its shadow roots stay where they are. */
export function stylesOfPlainPage(page: Page): NamedStyles {
  const sheetOf = (element: ElementNode): StyleSheet[] => {
    const [media = '', href, base] = [
      attribute(element, 'media'),
      attribute(element, 'href'),
      absoluteUrl(element, ''),
    ];
    if (element.tag === 'style')
      return [{ css: media ? `@media ${media} {${rawText(element)}}` : rawText(element), base }];
    const isSheet =
      element.tag === 'link' && href && /^(?!.*alternate).*stylesheet/i.test(attribute(element, 'rel') ?? '');
    return isSheet ? [{ css: `@import ${JSON.stringify(href)} ${media};`, base }] : [];
  };
  const pictureOf = (element: ElementNode): [string, string][] => {
    const source = element.tag === 'img' && !isHidden(element) && attribute(element, 'src');
    return source ? [[source, absoluteUrl(element, source)]] : [];
  };
  const sheets = page.elements.filter((element) => !page.shadowHosts.has(element)).flatMap(sheetOf);
  return { name: '', sheets, pictures: page.elements.flatMap(pictureOf) };
}

/** One style sheet that needs no request, and keeps the styles of each flattened shadow root and frame to itself. */
export async function displayStyles(scopes: readonly NamedStyles[], fetchResource: FetchResource): Promise<string> {
  const fetched = new Map<string, ReturnType<FetchResource>>();
  const fetchOnce: FetchResource = async (url) =>
    /^https?:/.test(url) ? getOrAdd(fetched, url, () => fetchResource(url)) : undefined;
  const texts = await Promise.all(
    scopes.map(async ({ name, sheets }) => {
      const parts = await Promise.all(sheets.map((sheet) => withImports(sheet, fetchOnce, 0)));
      return { name, css: parts.join('\n') };
    }),
  );
  // Components repeat their styles. A later layer wins whatever its selectors, so depth is kept apart.
  const alike = groupBy(texts, ({ name, css }) => `${name.replace(/\d+/g, '')} ${css}`).values();
  const layers = [...alike].map((group) =>
    layerFor(
      group.map(({ name }) => name),
      group[0]?.css ?? '',
    ),
  );
  const pictures = [...new Map(scopes.flatMap((scope) => scope.pictures))]
    .filter(([, shown]) => /^https?:/.test(shown))
    .map(([written, shown]) => `img[src="${escapeCss(written)}"] { content: url("${escapeCss(shown)}") }`);
  // No script defines custom elements in a replay.
  const css = [HEADER, ...pictures, ...layers].join('\n').replace(/:defined\b/g, ':is(*)');
  return `${await withEmbeddedAssets(css, fetchOnce)}\n`;
}

function escapeCss(text: string): string {
  return text.replace(/["\\\p{Cc}]/gu, (mark) => `\\${mark.charCodeAt(0).toString(16)} `);
}

const addressIn = (groups: unknown[]): string => groups.find((group) => typeof group === 'string') ?? '';

/** The sheet with its imports written out and its addresses absolute. */
async function withImports({ css, base }: StyleSheet, fetchResource: FetchResource, depth: number): Promise<string> {
  const bare = css.replace(COMMENT_OR_STRING, '$1').replace(/@charset[^;]*;/gi, '');
  const imported = await Promise.all(
    [...bare.matchAll(IMPORT)].map(async (match) => {
      const url = URL.parse(addressIn(match.slice(1, 6)), base || undefined)?.href;
      const resource = url && depth < MOST_IMPORT_DEPTH ? await fetchResource(url) : undefined;
      if (!url || !resource || resource.type.includes('html')) return '';
      const inner = await withImports({ css: decode(resource.body).text, base: url }, fetchResource, depth + 1);
      const media = match[6]?.replace(/(layer|supports)(\(.*?\))?/g, '').trim();
      return media ? `@media ${media} {\n${inner}\n}` : inner;
    }),
  );
  const own = bare.replace(IMPORT, '').replace(URL_TOKEN, (token, ...groups) => {
    const address = addressIn(groups.slice(0, 3));
    const url = /^(#|data:|$)/.test(address) ? undefined : URL.parse(address, base || undefined);
    return url ? `url("${url.href}")` : token;
  });
  return [...imported, own].join('\n');
}

function layerFor(names: string[], css: string): string {
  if (!names[0]) return `@layer {\n${css}\n}`;
  const hosts = names.map((name) => `[${SCOPE_ATTRIBUTE}="${name}"]`).join(', ');
  const inner = /f\d+$/.test(names[0])
    ? `ww-html { all: initial; display: block } ww-body { display: block; margin: 8px }\n${forFrame(css)}`
    : forShadowRoot(css);
  // The page's styles did not reach in. Reverting would also undo what attributes say of pictures and drawings.
  const reset = ':where(:scope :not(:scope slot *, img, svg, svg *)) { all: revert }';
  return `@layer { @scope (${hosts}) {\n@layer { ${reset} }\n${inner}\n} }`;
}

function forFrame(css: string): string {
  return css.replace(/(?:(?<![\w.#:"'/-])(html|body)|:root)(?![\w-])(?=[^{};]*\{)/g, (_, tag = 'html') => `ww-${tag}`);
}

function forShadowRoot(css: string): string {
  return css
    .replace(/:host\(/g, ':scope:is(')
    .replace(/:host(?![\w-])/g, ':scope')
    .replace(/(?<=^|[\s,{}>])::slotted\(/g, 'slot > :is(')
    .replace(/::slotted\(/g, ' > :is(');
}

/** An address that is not embedded is taken out: it could not load, and may hold a signature. */
async function withEmbeddedAssets(css: string, fetchResource: FetchResource): Promise<string> {
  const remote = /url\("(https?:[^"]*)"\)/g;
  const uses = [...groupBy(css.matchAll(remote), ([, url = '']) => url)].slice(0, MOST_ASSETS);
  const embedded = new Map<string, string>();
  let room = MOST_EMBEDDED_BYTES;
  for (let start = 0; start < uses.length && room > MOST_ASSET_BYTES; start += ASSETS_AT_ONCE) {
    const batch = uses.slice(start, start + ASSETS_AT_ONCE).filter(([url]) => !/\.(eot|ttf|otf)([?#]|$)/.test(url));
    const resources = await Promise.all(batch.map(([url]) => fetchResource(url)));
    for (const [index, [url, { length: times }]] of batch.entries()) {
      const { body, type = '' } = resources[index] ?? {};
      const kind = /^(image|font|application)\/[\w.+-]+/.exec(type)?.[0];
      if (!body || !kind || body.length > MOST_ASSET_BYTES || body.length * times > room) continue;
      room -= body.length * times;
      embedded.set(url, `data:${kind};base64,${Buffer.from(body).toString('base64')}`);
    }
  }
  return css
    .replace(/^img\[src=.* \{ content: url\("(.*)"\) \}\n/gm, (rule, url: string) => (embedded.has(url) ? rule : ''))
    .replace(remote, (_, url: string) => `url("${embedded.get(url) ?? 'data:,'}")`);
}
