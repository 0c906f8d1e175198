import { picture } from './cards.mjs';
import { each, hasNewLook, SHOP } from './layout.mjs';
import { productLink } from './links.mjs';
import { editionOf, hashOf, MOST_PRODUCTS, pounds, productOf } from './products.mjs';

const RELATED_STEPS = [1, 2, 5, 11];
const REVIEWS = [
  'Stiff for the first week, and now I forget that I have them on.',
  'Dry feet after six hours of rain. The laces could be longer.',
  'Take half a size up if you wear thick socks.',
  'On their second soles and still my first choice.',
  'Heavier than my last pair, but far steadier on loose stone.',
  'The heel holds well going down, which is where it counts.',
  'They took wax well and have darkened nicely.',
];

const description = ({ name, use, upper, sole, grams }) =>
  `The ${name} is made for ${use}. Its upper is cut from ${upper.toLowerCase()} and set on a ${sole.toLowerCase()} sole that our workshop can replace. Each one weighs ${grams} g in size 8.`;

const specification = ({ code, upper, sole, grams, colours }) =>
  Object.entries({ Code: code, Upper: upper, Sole: sole, Weight: `${grams} g`, Colours: colours.join(', ') });

const reviewsOf = ({ id, rating }) =>
  Array.from({ length: rating ? 1 + (id % 3) : 0 }, (_, nth) => ({
    text: REVIEWS[(id + nth * 2) % REVIEWS.length],
    date: new Date(Date.UTC(2025, 0, 1 + (hashOf(id, nth) % 300))).toISOString().slice(0, 10),
  }));

const review = ({ text, date }) => `\n<li class="review"><p>${text}</p><time datetime="${date}">${date}</time></li>`;

function structuredData(product) {
  const data = {
    '@context': 'https://schema.org',
    '@type': 'Product',
    name: product.name,
    sku: product.code,
    description: description(product),
    brand: { '@type': 'Brand', name: SHOP },
    offers: { '@type': 'Offer', price: product.price.toFixed(2), priceCurrency: 'GBP' },
  };
  return `\n<script type="application/ld+json">${JSON.stringify(data)}</script>`;
}

const oldLook = (product) => `<div class="product">
${picture(product, 'photo')}
<div class="facts">
  <h1>${product.name}</h1>
  <p class="cost"><span class="price">${pounds(product.price)}</span></p>
  <p class="description">${description(product)}</p>
  <p class="delivery" data-source="/api/delivery/${product.id}"></p>
  <table class="specification">${each(specification(product), ([label, value]) => `\n    <tr><th scope="row">${label}</th><td>${value}</td></tr>`)}
  </table>
</div>
</div>`;

const newLook = (product) => `<section class="showcase">
<div class="showcase-text">
  <h1 class="showcase-title">${product.name}</h1>
  <div class="showcase-story">${description(product)}</div>
  <dl class="data-sheet">${each(specification(product), ([label, value]) => `\n    <dt>${label}</dt><dd>${value}</dd>`)}
  </dl>
  <strong class="showcase-amount">${pounds(product.price)}</strong>
  <div class="dispatch" data-source="/api/delivery/${product.id}"></div>
</div>
<figure class="showcase-media">${picture(product, 'tile-image')}</figure>
</section>`;

function find(id, switches) {
  return id > 0 && (id - 1) % MOST_PRODUCTS < switches.size ? productOf(id, editionOf(switches)) : undefined;
}

/** @type {import('./layout.mjs').Route} */
export function details(visit, id) {
  const { switches } = visit;
  const product = find(Number(id), switches);
  if (!product) return undefined;
  const reviews = each(reviewsOf(product), review);
  const related = RELATED_STEPS.map((step) =>
    find(product.id - product.index + ((product.index + step) % switches.size), switches),
  );
  const body = `${(hasNewLook(switches) ? newLook : oldLook)(product)}
${reviews && `<section class="reviews"><h2>Reviews</h2><ul>${reviews}\n</ul></section>`}
<nav class="related" aria-label="Related"><h2>You may also like</h2><ul>${each(related, (other) => `\n<li><a href="${productLink(other, visit)}">${other.name}</a></li>`)}
</ul></nav>`;
  return { title: product.name, head: structuredData(product), body };
}

/** @type {import('./layout.mjs').Route} */
export function delivery({ switches }, id) {
  const product = find(Number(id), switches);
  if (!product) return undefined;
  const markup = `<span class="pairs">${product.stock} in stock</span>, delivered in <span class="days">${2 + (product.id % 4)} days</span>`;
  return { type: 'application/json', body: JSON.stringify({ markup }) };
}
