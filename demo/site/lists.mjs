import { cards, picture, productList } from './cards.mjs';
import { each, escaped, hasNewLook, heading } from './layout.mjs';
import { productLink } from './links.mjs';
import { listed, listSize, pounds } from './products.mjs';

const PAGE_SIZE = 24;
const BATCH_SIZE = 12;
const SPONSORED_AT = 8;

function pager(number, pages, { url, switches }) {
  const link = (className, target, label) => {
    const query = new URLSearchParams(url.searchParams);
    query.set('page', target);
    return `<a class="${className}" href="${url.pathname}?${escaped(query.toString())}">${label}</a>`;
  };
  const [tag, box, back, on] = hasNewLook(switches)
    ? ['div', 'steps', 'step-back', 'step-on']
    : ['nav', 'pager', 'previous', 'next'];
  return `
<${tag} class="${box}">
  ${number > 1 ? link(back, number - 1, 'Previous') : ''}
  <span>Page ${number} of ${pages}</span>
  ${number < pages ? link(on, number + 1, 'Next') : ''}
</${tag}>`;
}

/** One page of a list, or nothing when `?page` names none. */
function paged(visit, { title, lead, total, draw }) {
  const number = Number(visit.url.searchParams.get('page') ?? 1);
  const pages = Math.max(1, Math.ceil(total / PAGE_SIZE));
  if (!Number.isInteger(number) || number < 1 || number > pages) return undefined;
  return { title, body: heading(title, lead) + draw((number - 1) * PAGE_SIZE) + pager(number, pages, visit) };
}

/** @type {import('./layout.mjs').Route} */
export const catalogue = (visit) =>
  paged(visit, {
    title: 'Boots',
    lead: 'Stitched to be resoled, for hills, fields and everything wet between them.',
    total: listSize(visit.switches),
    draw: (from) => productList(listed(visit.switches, from, PAGE_SIZE), visit, SPONSORED_AT),
  });

/** @type {import('./layout.mjs').Route} */
export function search(visit) {
  const query = visit.url.searchParams.get('q')?.trim();
  if (!query)
    return { title: 'Find a pair', body: heading('Find a pair', 'Type a name, a colour or a leather above.') };
  const stem = query.toLowerCase().replace(/s$/, '');
  const found = listed(visit.switches, 0, visit.switches.size).filter(({ name, colours, upper }) =>
    `${name} ${colours} ${upper}`.toLowerCase().includes(stem),
  );
  return paged(visit, {
    title: 'Results',
    lead: `${found.length} found for “${escaped(query)}”`,
    total: found.length,
    draw: (from) => productList(found.slice(from, from + PAGE_SIZE), visit),
  });
}

/** Both prices have the same markup and their order varies: only shop.css strikes the old one. */
export function offers(visit) {
  const offer = (product, place) => {
    const prices = [product.price + 10 * (2 + (place % 4)), product.price];
    if ((place + 1) % 3 === 0) prices.reverse();
    return `
<li class="card offer">
  ${picture(product, 'photo')}
  <h2 class="name"><a href="${productLink(product, visit)}">${product.name}</a></h2>
  <p class="cost">${each(prices, (price) => `<span class="price">${pounds(price)}</span> `)}</p>
</li>`;
  };
  const list = `<ul class="products">${each(listed(visit.switches, 0, BATCH_SIZE), offer)}\n</ul>`;
  return { title: 'Offers', body: heading('Offers', 'Last season’s leather at a kinder price.') + list };
}

/** @type {import('./layout.mjs').Route} */
export function stock({ switches }) {
  const swapped = ([model, code, pairs, price, colour]) => [model, code, price, pairs, colour];
  const inOrder = (cells, ...modes) => (modes.includes(switches.mode) ? swapped(cells) : cells);
  const headers = inOrder(['Model', 'Code', 'In stock', 'Price', 'Colour'], 'swapped-columns');
  const rows = listed(switches, 0, BATCH_SIZE).map(({ name, code, stock, price, colours }) =>
    inOrder([name, code, stock, pounds(price), colours[0]], 'swapped-columns', 'swapped-cells'),
  );
  const body = `${heading('Stock', 'What stands on the warehouse shelves this morning.')}<table class="stock">
<thead><tr>${each(headers, (header) => `<th scope="col">${header}</th>`)}</tr></thead>
<tbody>${each(rows, (cells) => `\n<tr>${each(cells, (cell) => `<td>${cell}</td>`)}</tr>`)}
</tbody>
</table>${rows.length ? '' : '\n<p class="no-results">No products found.</p>'}`;
  return { title: 'Stock', body };
}

/** A list that grows by `/api/cards` whenever its `trigger` is seen or clicked. */
const growing = (title, lead, trigger) => (visit) => {
  const list = productList(listed(visit.switches, 0, BATCH_SIZE), visit);
  return { title, body: heading(title, lead) + list + (listSize(visit.switches) > BATCH_SIZE ? trigger : '') };
};

export const endless = growing('Endless shelf', 'Scroll for more.', '<p class="more" data-on="scroll">Loading…</p>');

export const loadMore = growing(
  'Shelf by shelf',
  'A dozen pairs at a time.',
  '<button class="more" type="button" data-on="click">Load more</button>',
);

/** @type {import('./layout.mjs').Route} */
export function nextCards(visit) {
  const from = Math.max(0, Math.floor(Number(visit.url.searchParams.get('from')) || 0));
  const markup = cards(listed(visit.switches, from, BATCH_SIZE), visit).join('');
  const isLast = from + BATCH_SIZE >= listSize(visit.switches);
  return { type: 'application/json', body: JSON.stringify({ markup, isLast }) };
}

const DRAWN_BY_SCRIPT = { catalogue, stock };

/** @type {import('./layout.mjs').Route} */
export const liveShell = (_, name) => ({
  title: `Live ${name}`,
  body: `<div id="app" data-source="/api/live/${name}"><p class="lead">Loading…</p></div>`,
});

/** @type {import('./layout.mjs').Route} */
export function liveContent(visit, name) {
  const page = DRAWN_BY_SCRIPT[name]({ ...visit, url: new URL(`/live/${name}${visit.url.search}`, visit.url) });
  return { type: 'application/json', body: JSON.stringify({ markup: page?.body ?? '<h1>Page not found</h1>' }) };
}
