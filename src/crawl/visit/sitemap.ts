import { gunzipSync } from 'node:zlib';
import { decodeXML } from 'entities';
import { decode } from '../../base/bytes.js';
import { MOST_PAGE_BYTES } from '../../base/limits.js';
import { fetchError } from '../../net/http-problems.js';
import { parseRobots } from '../../net/robots.js';

const ROOT = /<([\w.-]{1,40}:)?(urlset|sitemapindex)[\s/>]/;
const COMMENT = /<!--[\s\S]*?(?:-->|$)/g;

interface Sitemap {
  pages: string[];
  sitemaps: string[];
}

/** Reads a sitemap or an index of them, in XML or as lines of text, gzipped or not; or the list in a robots.txt. */
export function parseSitemap(url: string, body: Uint8Array): Sitemap {
  const { origin, pathname } = new URL(url);
  if (pathname === '/robots.txt') {
    const { sitemaps } = parseRobots(origin, body);
    if (sitemaps.length) return { pages: [], sitemaps };
    throw fetchError(url, ['not-sitemap', 'names no sitemap', "Give the sitemap's own address, or that of a page."]);
  }
  const text = decode(unzipped(url, body)).text.replace(COMMENT, '');
  const [, prefix = '', root] = ROOT.exec(text) ?? [];
  if (root === 'urlset') return { pages: locations(text, prefix), sitemaps: [] };
  if (root) return { pages: [], sitemaps: locations(text, prefix) };
  if (/^\s*https?:\/\//i.test(text)) return { pages: text.match(/(?<=^[ \t]*)https?:\/\/.*\S/gim) ?? [], sitemaps: [] };
  throw fetchError(url, ['not-sitemap', 'is not a sitemap', 'A sitemap is a <urlset>, or one address on each line.']);
}

/** Those with the root's prefix only: `<image:loc>` and its like name no page. */
function locations(xml: string, prefix: string): string[] {
  const location = new RegExp(`<${prefix}loc(?:\\s[^<>]*)?>(?:\\s*<!\\[CDATA\\[([^<>]*)\\]\\]>|([^<]*))`, 'g');
  return Array.from(xml.matchAll(location), ([, raw, escaped = '']) => (raw ?? decodeXML(escaped)).trim());
}

function unzipped(url: string, body: Uint8Array): Uint8Array {
  if (body[0] !== 0x1f || body[1] !== 0x8b) return body;
  try {
    return gunzipSync(body, { maxOutputLength: MOST_PAGE_BYTES });
  } catch {
    throw fetchError(url, ['bad-compression', 'is damaged, or larger than a sitemap may be', 'Check the file.']);
  }
}
