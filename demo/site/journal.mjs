import { ARTICLES } from './articles.mjs';
import { each, heading } from './layout.mjs';

const ADVERTS = [
  ['socks', 'Three pairs of merino socks for the price of two'],
  ['maps', 'Waterproof maps, printed to order. Save 20% today'],
  ['wax', 'Drystone dubbin keeps the bog on the outside'],
];

const longDate = (date) => new Date(date).toLocaleDateString('en-GB', { dateStyle: 'long', timeZone: 'UTC' });
const time = (date) => `<time datetime="${date}">${longDate(date)}</time>`;
const link = ({ slug, title }) => `<a href="/journal/${slug}">${title}</a>`;

function advert(place) {
  const [partner, pitch] = ADVERTS[place % ADVERTS.length];
  return `<div class="advert"><small>Advertisement</small><a href="/partners/${partner}"><img src="/pictures/advert.svg" alt="" width="300" height="60">${pitch}</a></div>`;
}

const sidebar = (place) => `
<aside class="sidebar">
${advert(place)}
<h2>More from the journal</h2>
<ul>${each(ARTICLES.toSpliced(place, 1), (other) => `<li>${link(other)}</li>`)}</ul>
<h2>Newsletter</h2>
<p>Subscribe for one letter a month, with routes and offers.</p>
</aside>`;

const teaser = (entry) => `\n<li class="entry"><h2>${link(entry)}</h2>${time(entry.date)}<p>${entry.summary}</p></li>`;

/** @type {import('./layout.mjs').Route} */
export const journal = () => ({
  title: 'Journal',
  body: `${heading('Journal', 'Notes from the workshop.')}<ul class="entries">${each(ARTICLES, teaser)}\n</ul>`,
});

/** @type {import('./layout.mjs').Route} */
export function article(_, slug) {
  const place = ARTICLES.findIndex((entry) => entry.slug === slug);
  if (place < 0) return undefined;
  const { title, date, summary, body } = ARTICLES[place];
  return {
    title,
    head: `
<meta name="description" content="${summary}">
<meta name="author" content="The Tarn &amp; Tor workshop">
<meta property="article:published_time" content="${date}">`,
    body: `<nav class="breadcrumbs" aria-label="Breadcrumbs"><a href="/catalogue">Home</a> / <a href="/journal">Journal</a></nav>
<article class="story">
<h1>${title}</h1>
<p class="byline">${time(date)}</p>
<figure><img src="/pictures/hills-${place}.svg" alt="Hills under a low sun" width="720" height="240"></figure>${body.replace('<h2>', `${advert(place + 1)}\n<h2>`)}
</article>`,
    aside: sidebar(place),
  };
}

/** @type {import('./layout.mjs').Route} */
export const partner = () => ({
  title: 'Our partners',
  body: heading('Our partners', 'They are as imaginary as we are.'),
});
