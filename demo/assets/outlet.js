// Draws the outlet from the state in its page, or else from the API. Codes, barcodes and stock are never shown.
const fetchJson = async (path) => (await fetch(path)).json();

const [state] = await Promise.all([
  window.__STATE__ ?? fetchJson(`/api/products${location.search}`),
  fetchJson('/api/basket'),
]);

const element = (tag, className, ...children) => {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
};

for (const { name, title, price, cost, colours, shades } of state.products ?? state.results) {
  const photo = Object.assign(element('img', 'photo'), { src: `/pictures/${(colours ?? shades)[0]}.svg`, alt: '' });
  const amount = element('span', 'price', `£${(price ?? cost.now).toFixed(2)}`);
  const card = element('li', 'card', photo, element('h2', 'name', name ?? title), element('p', 'cost', amount));
  document.querySelector('#outlet').append(card);
}
