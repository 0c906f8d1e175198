import { seededRandom, shuffled } from '../../src/base/random.js';
import { each } from './support.js';

export interface Item {
  title: string;
  price: string;
  place: string | null;
  tags: string[];
}

const WORDS = 'amber birch cedar dune elm fern gorse heath ivy juniper kelp larch moss nettle oak pine'.split(' ');
const PLACES = ['Oxley', 'Thorn Hall', 'Marlow', 'Elmbridge', 'Norwick', 'Ferry End'];
const TAGS = ['new', 'rare', 'local', 'boxed', 'signed'];

/** A page with one list, in one of several layouts, and the items that it shows. */
export function randomList(seed: number): { html: string; items: Item[] } {
  const random = seededRandom(seed);
  const pick = <T>(items: readonly T[]) => items[Math.floor(random() * items.length)]!;
  const items = Array.from({ length: 5 + Math.floor(random() * 8) }, (_, index) => ({
    title: `${pick(WORDS)} ${pick(WORDS)} ${WORDS[index]} set`,
    price: `£${10 + index}.${pick(['00', '50', '99'])}`,
    place: index === 2 || random() < 0.5 ? pick(PLACES) : null,
    tags: shuffled(TAGS, random).slice(0, index === 1 ? 2 : Math.floor(random() * 3)),
  }));
  const stripes = pick([
    ['', ''],
    ['plain', 'shaded'],
    ['item odd', 'item even'],
    ['item', 'item', 'item featured'],
  ]);
  const stripe = (index: number) => stripes[index % stripes.length];
  const title = (item: Item, index: number) => {
    const tag = pick(['', '', 'em', 'code', 'b']);
    const text = tag ? item.title.replace(/ (\w+) /, ` <${tag}>$1</${tag}> `) : item.title;
    return `<a href="/item/${index}">${text}</a>`;
  };
  const place = ({ place }: Item) => (place ? ` <span class="where">${place}</span>` : '');
  const tags = ({ tags }: Item) => each(tags, (tag) => `<a class="chip" href="/tag/${tag}">${tag}</a> `);
  const body = (item: Item) =>
    `<div class="foot"><span class="cost">${item.price}</span>${place(item)}</div><div class="chips">${tags(item)}</div>`;
  const card = (tag: string) => (item: Item, index: number) =>
    `<${tag} class="${stripe(index)}"><h3>${title(item, index)}</h3>${body(item)}</${tag}>`;
  const inThrees = (box: (cards: string, index: number) => string) => {
    const cards = items.map(card('div'));
    return each(cards, (_, index) => (index % 3 ? '' : box(cards.slice(index, index + 3).join(''), index)));
  };
  const row = (item: Item, index: number) =>
    `<tr class="${stripe(index)}"><td>${title(item, index)}<td>${item.price}<td>${item.place ?? ''}<td>${tags(item)}`;
  const list = pick([
    () => `<ul>${each(items, card('li'))}</ul>`,
    () => `<div>${each(items, card('div'))}</div>`,
    () => inThrees((cards) => `<div class="row">${cards}</div>`),
    () => inThrees((cards, index) => `<section><h2>Aisle ${WORDS[index]}</h2>${cards}</section>`),
    () => `<table><tr><th>What<th>Cost<th>Where<th>Notes${each(items, row)}</table>`,
    () => `<div>${each(items, (item, index) => `<h3>${title(item, index)}</h3>${body(item)}`)}</div>`,
  ])();
  const menu = (texts: string[]) => `<ul>${each(texts, (text) => `<li><a href="?q=${text}">${text}</a>`)}</ul>`;
  const popular = items.slice(0, 3).map(({ title }) => title);
  const html = `<div class="filters">${menu(PLACES)}${menu(TAGS)}</div><main><h1>Stock</h1>${list}</main><div class="popular">${menu(popular)}</div>`;
  return { html, items };
}
