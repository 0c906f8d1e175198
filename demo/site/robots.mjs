import { ARTICLES } from './articles.mjs';
import { each } from './layout.mjs';
import { listed, listSize } from './products.mjs';

// The limit of the sitemap protocol.
const URLS_PER_SITEMAP = 50_000;

function sitemap(root, item, paths, { origin }) {
  const items = each(paths, (path) => `<${item}><loc>${origin}${path}</loc></${item}>\n`);
  return {
    type: 'application/xml',
    body: `<?xml version="1.0" encoding="UTF-8"?>\n<${root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n${items}</${root}>\n`,
  };
}

/** @type {import('./layout.mjs').Route} */
export const robots = ({ url }) => ({
  type: 'text/plain',
  body: `User-agent: *\nDisallow: /partners/\n\nSitemap: ${url.origin}/sitemap.xml\n`,
});

/** @type {import('./layout.mjs').Route} */
export function sitemapIndex({ url, switches }) {
  const length = Math.ceil(listSize(switches) / URLS_PER_SITEMAP);
  const parts = Array.from({ length }, (_, part) => `/sitemap-products-${part + 1}.xml`);
  return sitemap('sitemapindex', 'sitemap', [...parts, '/sitemap-journal.xml'], url);
}

/** @type {import('./layout.mjs').Route} */
export function productSitemap({ url, switches }, part) {
  const paths = listed(switches, (Number(part) - 1) * URLS_PER_SITEMAP, URLS_PER_SITEMAP).map(({ path }) => path);
  return sitemap('urlset', 'url', paths, url);
}

/** @type {import('./layout.mjs').Route} */
export function journalSitemap({ url }) {
  const paths = ARTICLES.map(({ slug }) => `/journal/${slug}`);
  return sitemap('urlset', 'url', paths, url);
}
