import { readFile } from 'node:fs/promises';
import { members, signIn } from './account.mjs';
import { delivery, details } from './details.mjs';
import { article, journal, partner } from './journal.mjs';
import { heading, redirect } from './layout.mjs';
import * as lists from './lists.mjs';
import { obstacle } from './obstacles.mjs';
import { basketApi, liveOutlet, outlet, productApi } from './outlet.mjs';
import { drawing } from './pictures.mjs';
import { journalSitemap, productSitemap, robots, sitemapIndex } from './robots.mjs';
import { hours, workshop } from './workshop.mjs';

const asset = async (_, name) => ({
  type: name.endsWith('.css') ? 'text/css' : 'text/javascript',
  body: await readFile(new URL(`../assets/${name}`, import.meta.url), 'utf8'),
});

/** Each path is a regular expression, whose group is the route's second argument. */
const compiled = (routes) => Object.entries(routes).map(([path, route]) => [new RegExp(`^${path}$`), route]);

const FILES = compiled({
  '/assets/(shop\\.css|new-look\\.css|shop\\.js|outlet\\.js)': asset,
  '/pictures/(.+)\\.svg': drawing,
  '/robots\\.txt': robots,
  '/sitemap\\.xml': sitemapIndex,
  '/sitemap-products-([12])\\.xml': productSitemap,
  '/sitemap-journal\\.xml': journalSitemap,
});

const PAGES = compiled({
  '/': ({ url }) => redirect(`/catalogue${url.search}`),
  '/catalogue': lists.catalogue,
  '/search': lists.search,
  '/offers': lists.offers,
  '/stock': lists.stock,
  '/endless': lists.endless,
  '/load-more': lists.loadMore,
  '/live/(catalogue|stock)': lists.liveShell,
  '/products/(\\d{1,9})': details,
  '/sign-in': signIn,
  '/members': members,
  '/workshop': workshop,
  '/workshop/hours': hours,
  '/journal': journal,
  '/journal/(.+)': article,
  '/partners/(.+)': partner,
  '/outlet': outlet,
  '/live/outlet': liveOutlet,
  '/api/products': productApi,
  '/api/basket': basketApi,
  '/api/cards': lists.nextCards,
  '/api/live/(catalogue|stock)': lists.liveContent,
  '/api/delivery/(\\d{1,9})': delivery,
});

const NOT_FOUND = { status: 404, title: 'Page not found', body: heading('Page not found', 'This path leads nowhere.') };

function follow(routes, visit) {
  for (const [path, route] of routes) {
    const match = path.exec(visit.url.pathname);
    if (match) return route(visit, match[1]);
  }
  return undefined;
}

/** @type {import('./layout.mjs').Route} */
export const replyTo = (visit) => follow(FILES, visit) ?? obstacle(visit) ?? follow(PAGES, visit) ?? NOT_FOUND;
