import { each, hasNewLook } from './layout.mjs';
import { productLink } from './links.mjs';
import { pounds } from './products.mjs';

const optional = (tag, className, text) => (text ? `<${tag} class="${className}">${text}</${tag}>` : '');

export const picture = ({ name, colours }, className) =>
  `<img class="${className}" src="/pictures/${colours[0]}.svg" alt="${name}" width="240" height="160">`;

const OLD_LOOK = {
  list: (items) => `<ul class="products">${items}\n</ul>`,
  card: (product, href) => `
<li class="card">
  ${picture(product, 'photo')}${optional('span', 'badge', product.badge)}
  <h2 class="name"><a href="${href}">${product.name}</a></h2>
  <p class="cost"><span class="price">${pounds(product.price)}</span> ${optional('span', 'was', product.oldPrice && pounds(product.oldPrice))}</p>
  ${optional('p', 'rating', product.rating && `Rated ${product.rating} of 5`)}
  <ul class="colours">${each(product.colours, (colour) => `<li>${colour}</li>`)}</ul>
</li>`,
  sponsored: `
<li class="card sponsored">
  <span class="badge">Sponsored</span>
  <p class="pitch"><a href="/partners/wax">Drystone dubbin keeps the bog on the outside</a></p>
  <p class="cost"><span class="price">£7.50</span></p>
</li>`,
};

const NEW_LOOK = {
  list: (items) => `<section class="shelf">${items}\n</section>`,
  card: (product, href) => `
<article class="tile">
  <figure class="tile-media">${picture(product, 'tile-image')}</figure>
  <div class="tile-body">
    <h3 class="tile-title"><a href="${href}">${product.name}</a></h3>${optional('em', 'tile-flag', product.badge)}
    <div class="tile-shades">${each(product.colours, (colour) => `<span class="shade">${colour}</span> `)}</div>
    ${optional('small', 'tile-score', product.rating && `Rated ${product.rating} of 5`)}
    <div class="tile-buy"><strong class="tile-amount">${pounds(product.price)}</strong> ${optional('i', 'tile-before', product.oldPrice && pounds(product.oldPrice))}</div>
  </div>
</article>`,
  sponsored: `
<aside class="promotion">Sponsored: <a href="/partners/wax">Drystone dubbin keeps the bog on the outside</a></aside>`,
};

const lookOf = ({ switches }) => (hasNewLook(switches) ? NEW_LOOK : OLD_LOOK);

export const cards = (products, visit) =>
  products.map((product) => lookOf(visit).card(product, productLink(product, visit)));

/** With `sponsoredAt`, a sponsored row stands before the product in that place. */
export function productList(products, visit, sponsoredAt = Number.POSITIVE_INFINITY) {
  const items = cards(products, visit);
  if (sponsoredAt < items.length) items.splice(sponsoredAt, 0, lookOf(visit).sponsored);
  return lookOf(visit).list(items.join('')) + (items.length ? '' : '\n<p class="no-results">No products found.</p>');
}
