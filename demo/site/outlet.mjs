import { hasNewLook, heading } from './layout.mjs';
import { listed, listSize } from './products.mjs';

const PAGE_SIZE = 24;
const FIRST_BARCODE = 90071992547409930n;

/** A product as the API gives it. Its barcode is a number past 2^53, which JSON.stringify cannot write. */
function entryOf({ id, name, path, code, price, oldPrice = null, colours, stock }, switches) {
  const barcode = `#${FIRST_BARCODE + BigInt(id)}`;
  return hasNewLook(switches)
    ? {
        ean: barcode,
        title: name,
        href: path,
        sku: code,
        cost: { now: price, was: oldPrice },
        shades: colours,
        left: stock,
      }
    : { name, url: path, code, barcode, price, oldPrice, colours, stock };
}

function pageOf({ url, switches }) {
  const number = Math.max(1, Math.trunc(Number(url.searchParams.get('page'))) || 1);
  const total = listSize(switches);
  const entries = listed(switches, (number - 1) * PAGE_SIZE, PAGE_SIZE).map((product) => entryOf(product, switches));
  const next = number * PAGE_SIZE < total ? `${url.pathname}?page=${number + 1}` : null;
  const page = hasNewLook(switches)
    ? { count: total, results: entries, nextPage: next }
    : { total, products: entries, next };
  return JSON.stringify(page, null, 1).replace(/"#(\d+)"/g, '$1');
}

/** @type {import('./layout.mjs').Route} */
export const productApi = (visit) => ({ type: 'application/json', body: pageOf(visit) });

export const basketApi = () => ({ type: 'application/json', body: JSON.stringify({ owner: 'guest', items: 0 }) });

const shell = (state) => ({
  title: 'Outlet',
  body: `${heading('Outlet', 'Last pairs, drawn from JSON.')}<ul class="products" id="outlet"></ul>
${state}<script type="module" src="/assets/outlet.js"></script>`,
});

/** @type {import('./layout.mjs').Route} */
export const outlet = (visit) => shell(`<script>window.__STATE__ = ${pageOf(visit)};</script>\n`);

export const liveOutlet = () => shell('');
