import { hashOf } from './products.mjs';

const DISGUISES = [
  (path, seed) => `${path}?sid=${[1, 2, 3].map((part) => hashOf(seed, part).toString(16).padStart(8, '0')).join('')}`,
  (path, seed) => `${path}?utm_source=${['journal', 'mail', 'shop'][seed % 3]}&amp;utm_campaign=w${seed % 52}`,
  (path) => `${path}/index.html`,
  (path) => `${path}?lang=en&amp;currency=gbp`,
  (path) => `${path}?currency=gbp&amp;lang=en`,
  (path) => path,
];

/**
 * The `href` of a product. A disguise depends on the page that links and not on that page's own disguise, so the site
 * has a fixed number of addresses.
 * @param {import('./products.mjs').Product} product
 * @param {import('./layout.mjs').Visit} visit
 */
export function productLink({ path }, { switches, url }) {
  if (!switches.duplicateUrls) return path;
  return DISGUISES[hashOf(url.pathname, path) % DISGUISES.length](path, hashOf(path, url.pathname));
}
