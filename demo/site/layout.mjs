/**
 * @typedef {object} Visit
 * @property {URL} url
 * @property {import('../site.mjs').Switches} switches
 * @property {import('node:http').IncomingMessage} request
 * @property {import('./account.mjs').Accounts} accounts
 *
 * @typedef {object} Reply With a `title` it is a page of the shop, whose `body` goes into `<main>`.
 * @property {string} [title]
 * @property {string} [head]
 * @property {string} [aside]
 * @property {string} [body]
 * @property {number} [status]
 * @property {string} [type]
 * @property {Record<string, string>} [headers]
 *
 * @typedef {(visit: Visit, part: string) => Reply | undefined | Promise<Reply>} Route
 */

export const SHOP = 'Tarn & Tor';

const MENU = {
  '/catalogue': 'Catalogue',
  '/offers': 'Offers',
  '/stock': 'Stock',
  '/journal': 'Journal',
  '/workshop': 'Workshop',
  '/members': 'Members',
};
const MORE_LISTS = { '/live/catalogue': 'Live catalogue', '/endless': 'Endless shelf', '/load-more': 'Shelf by shelf' };

export const escaped = (text) => text.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
export const each = (items, draw) => items.map(draw).join('');
export const redirect = (location, headers) => ({ status: 303, headers: { location, ...headers } });

/** @param {import('../site.mjs').Switches} switches */
export const hasNewLook = ({ mode }) => mode === 'redesign' || mode === 'restyle';

export const heading = (title, lead) => `<h1>${title}</h1>\n<p class="lead">${lead}</p>\n`;

const links = (labels) => each(Object.entries(labels), ([path, label]) => `<li><a href="${path}">${label}</a></li>`);

/** @param {Reply} page @param {Visit} visit */
export function shopPage({ title, head = '', aside = '', body }, { switches, url }) {
  return `<!doctype html>
<html lang="en-GB">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escaped(`${title} | ${SHOP}`)}</title>
<link rel="icon" href="/pictures/Chestnut.svg">
<link rel="stylesheet" href="/assets/shop.css">${hasNewLook(switches) ? '\n<link rel="stylesheet" href="/assets/new-look.css">' : ''}
<script type="module" src="/assets/shop.js"></script>${head}
</head>
<body>
<div class="cookie-notice">
  <p>We use cookies to remember your basket and to count visits.</p>
  <button type="button">Accept cookies</button>
</div>
<header class="masthead">
  <a class="logo" href="/catalogue">${escaped(SHOP)}</a>
  <nav aria-label="Main"><ul>${links(MENU)}</ul></nav>
  <form action="/search" role="search">
    <label for="query">Search</label>
    <input id="query" name="q" type="search" value="${escaped(url.searchParams.get('q') ?? '')}">
    <button>Go</button>
  </form>
</header>
<div class="page">
<main>
${body}
</main>${aside}
</div>${switches.inject}
<footer class="footer">
  <p>${escaped(SHOP)} is an imaginary shop, made to show Wrapwright at work. Nothing here is for sale.</p>
  <nav aria-label="Other lists"><ul>${links(MORE_LISTS)}</ul></nav>
</footer>
</body>
</html>
`;
}
