import { gunzipSync } from 'node:zlib';
import { decodeXML } from 'entities';
import { decode, isGzip } from '../../base/bytes.js';
import { MOST_PAGE_BYTES } from '../../base/limits.js';
import { fetchError } from '../../net/http-problems.js';
import { parseRobots } from '../../net/robots.js';

const ROOT = /<([\w.-]{1,40}:)?(urlset|sitemapindex|rss|feed|RDF)(\s[^<>]*|\/)?>/;
const ENTRY = /<(?:item|entry)[\s>]/;
const ATOM_LINK = /<link(\s[^<>]*)>/g;
const COMMENT = /<!--[\s\S]*?(?:-->|$)/g;

interface Sitemap {
  pages: string[];
  sitemaps: string[];
  /** It ends before its last tag, or goes on with something other than addresses. */
  breaksOff?: boolean;
}

/** Reads a sitemap or an index of them, an RSS or Atom feed, or lines of text, gzipped or not; or a robots.txt. */
export function parseSitemap(url: string, body: Uint8Array): Sitemap {
  if (new URL(url).pathname === '/robots.txt') {
    const { sitemaps } = parseRobots(body);
    if (sitemaps.length) return { pages: [], sitemaps };
    throw fetchError(url, ['not-sitemap', 'names no sitemap', "Give the sitemap's own address, or that of a page."]);
  }
  const text = decode(unzipped(url, body)).text.replace(COMMENT, '');
  const [tag, prefix = '', root] = ROOT.exec(text) ?? [];
  if (tag) {
    const breaksOff = !tag.endsWith('/>') && !text.includes(`</${prefix}${root}`);
    // Those with the root's prefix only: `<image:loc>` and its like name no page.
    if (root === 'sitemapindex') return { pages: [], sitemaps: textsOf(`${prefix}loc`, text), breaksOff };
    return { pages: root === 'urlset' ? textsOf(`${prefix}loc`, text) : linksOfFeed(text), sitemaps: [], breaksOff };
  }
  const lines = text.split(/[\r\n]/).flatMap((line) => line.trim().match(/^[^#].*/) ?? []);
  const pages = lines.filter((line) => /^https?:\/\/[^<]*$/i.test(line));
  if (pages.length && pages[0] === lines[0]) return { pages, sitemaps: [], breaksOff: pages.length < lines.length };
  const next = 'A sitemap is a <urlset>, an RSS or Atom feed, or one address on each line.';
  throw fetchError(url, ['not-sitemap', 'is not a sitemap', next]);
}

function textsOf(name: string, xml: string): string[] {
  const element = new RegExp(`<${name}(?:\\s[^<>]*)?>(?:\\s*<!\\[CDATA\\[([^<>]*)\\]\\]>\\s*|([^<]*))</${name}`, 'g');
  return Array.from(xml.matchAll(element), ([, raw, escaped = '']) => (raw ?? decodeXML(escaped)).trim());
}

/** The page of each entry. What stands before the first is about the feed itself. */
function linksOfFeed(xml: string): string[] {
  const attribute = (tag: string, name: string): string | undefined =>
    new RegExp(`\\s${name}\\s*=\\s*(["'])(.*?)\\1`, 's').exec(tag)?.[2];
  return xml
    .split(ENTRY)
    .slice(1)
    .flatMap((entry) => {
      const tags = Array.from(entry.matchAll(ATOM_LINK), ([tag]) => tag);
      const alternate = tags.find((tag) => (attribute(tag, 'rel') ?? 'alternate') === 'alternate');
      const permalink = textsOf('guid', entry).find((id) => /^https?:/.test(id) && !/isPermaLink=.false/.test(entry));
      return textsOf('link', entry)[0] || decodeXML(attribute(alternate ?? '', 'href') ?? '') || (permalink ?? []);
    });
}

function unzipped(url: string, body: Uint8Array): Uint8Array {
  if (!isGzip(body)) return body;
  try {
    return gunzipSync(body, { maxOutputLength: MOST_PAGE_BYTES });
  } catch {
    throw fetchError(url, ['bad-compression', 'is damaged, or larger than a sitemap may be', 'Check the file.']);
  }
}
