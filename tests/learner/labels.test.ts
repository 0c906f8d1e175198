import { expect, test } from '@playwright/test';
import { each, extracted, learnFrom, many, one, records } from './support.js';

const pairs = (text: string) => text.split(', ').map((pair) => pair.split(' '));

const FACT_ROWS: Record<string, (fact: string[]) => string> = {
  bold: ([label, value]) => `<p><strong>${label}</strong> ${value}</p>`,
  plain: ([label, value]) => `<p><span class="k">${label}</span><span class="v">${value}</span></p>`,
};

for (const [name, write] of Object.entries(FACT_ROWS)) {
  test(`a fact whose row is gone is not taken from another, with ${name} labels and no colon`, () => {
    const page = (facts: string) => `<h1>Boat</h1><div>${each(pairs(facts), write)}</div>`;
    const { extract } = learnFrom(page('Rig Sloop, Hull Oak, Keel Fin'), { f: one('Oak') });
    expect(extract(page('Rig Ketch, Deck Ash, Keel Long')).f).toBeNull();
    expect(extract(page('Hull Larch')).f).toBe('Larch');
  });
}

test('the first item of a list is not held to its label', () => {
  const page = (posts: string) =>
    `<ul>${each(pairs(posts), ([by, text]) => `<li><b>${by}</b> <span>${text}</span></li>`)}</ul>`;
  expect(extracted(page('Ann Hello, Bob Welcome'), { latest: one('Hello') }, page('Cy Howdy, Di Bye')).latest).toBe(
    'Howdy',
  );
});

const BESIDE_DATA: Record<string, (text: string, value: string) => string> = {
  'the second of two rows': (team, goals) =>
    `<h1>Match</h1><table class="score"><tr><td>Leeds<td>${team.length}<tr><td>${team}<td>${goals}</table><p>Report</p>`,
  'a box among others of another make': (stock, price) =>
    `<main><div><a href=/>Home</a><a href=/c>Shop</a></div><div><img src=a><h1>Boot</h1></div><div><span>${stock}</span><b>${price}</b></div><p>Good</p></main>`,
};

for (const [name, page] of Object.entries(BESIDE_DATA)) {
  test(`the text before a value is no label in ${name}`, () => {
    expect(extracted(page('Hull', '12'), { f: one('12') }, page('Bath City', '15')).f).toBe('15');
  });
}

test('a text that no other record has is no label', () => {
  const card = ([name, by, price]: string[]) =>
    `<div class="card"><p><span>${name}</span><span>new</span></p><p><span>${by}</span><span>${price}</span></p><p><span>Post</span><span>free</span></p></div>`;
  const page = each(pairs('Jug Ann £1, Mug Bob £2, Pan Cyd £3'), card);
  expect(extracted(page, { item: records({ name: one('Jug', 'Mug'), price: one('£1') }) }, page).item).toMatchObject([
    { price: '£1' },
    { price: '£2' },
    { price: '£3' },
  ]);
});

test('a label is the same in the plural', () => {
  const page = (facts: string) =>
    `<h1>Film</h1><ul class="facts">${each(pairs(facts), ([label, value]) => `<li><span>${label}</span><span>${value}</span></li>`)}</ul>`;
  const train = page('Year 1999, Country France, Length 90');
  expect(
    extracted(train, { country: one('France') }, page('Year 2001, Countries Spain/Italy, Length 80')).country,
  ).toBe('Spain/Italy');
});

test('a number is held to the caption after it', () => {
  const page = (counts: string) =>
    each(pairs(counts), ([n, caption]) => `<div><span class="n">${n}</span> <span>${caption}</span></div>`);
  const { extract } = learnFrom(page('120 Posts, 45 Followers, 9 Following'), { followers: one('45') });
  expect(extract(page('7 Followers, 3 Following')).followers).toBe('7');
  expect(extract(page('8 Posts, 6 Loyal\u00a0followers, 3 Following')).followers).toBe('6');
  expect(extract(page('8 Posts, 3 Following')).followers).toBeNull();
});

test('a link without text goes by its host', () => {
  const page = (...hosts: string[]) =>
    `<ul>${each(hosts, (host) => `<li><a href="https://${host}.example/us"><svg></svg></a></li>`)}</ul>`;
  const video = { attribute: 'href', ...one('https://video.example/us') };
  const { extract } = learnFrom(page('chat', 'video', 'photos'), { video });
  expect(extract(page('video')).video).toBe('https://video.example/us');
  expect(extract(page('chat', 'photos', 'music')).video).toBeNull();
});

test("a link's text is not held to a host, nor its host to a text", () => {
  const links = (first: string, second: string, text: string) =>
    `<h1>Ann</h1><div><a href="https://${first}"><i></i></a><a href="https://${second}">${text}</a></div>`;
  const link = (address: string) => ({ attribute: 'href', ...one(`https://${address}`) });
  const icon = links('chat.example/a', 'video.example/a', '<i></i>');
  const named = links('chat.example/b', 'm.video.example/b', 'Watch');
  expect(extracted(icon, { video: link('video.example/a') }, named).video).toBe('https://m.video.example/b');
  const [word, arrow] = [links('s.example/1', 's.example/3', 'Next'), links('s.example/2', 's.example/4', '›')];
  expect(extracted(word, { next: link('s.example/3') }, arrow).next).toBe('https://s.example/4');
});

test('a picture may come from another host', () => {
  const page = (address: string) => `<h1>Boot</h1><div class="gallery"><img src="${address}"></div><img src=/logo.png>`;
  const [first, second] = ['https://images.shop.example/a.jpg', 'https://cdn.shop.example/b.jpg'];
  expect(extracted(page(first), { image: { attribute: 'src', ...one(first) } }, page(second)).image).toBe(second);
});

test('the next link is the arrow, not the number that has the same address', () => {
  const link = (to: number, text: string | number) => `<a href="https://shop.example/?p=${to}">${text}</a>`;
  const page = (now: number) =>
    `<nav>${each([1, 2, 3], (n) => (n === now ? `<b>${n}</b>` : link(n, n)))}${now < 3 ? link(now + 1, '›') : ''}</nav>`;
  const { extract } = learnFrom(page(1), { next: { attribute: 'href', ...one('https://shop.example/?p=2') } });
  expect([extract(page(2)).next, extract(page(3)).next]).toEqual(['https://shop.example/?p=3', null]);
});

test('a line of values belongs to its label', () => {
  const line = (label: string, names: string) =>
    `<p><b>${label}</b> ${each(names.split(' '), (name) => `<a href="/p/${name}">${name}</a> `)}</p>`;
  const page = (cast: string) => line('Starring', cast) + line('Music', 'Zed');
  expect(extracted(page('Bo Cy'), { cast: many('Bo', 'Cy') }, page('Flo')).cast).toEqual(['Flo']);
});

test('a list that is marked under a later heading belongs to that heading', () => {
  const list = (heading: string, ...items: string[]) =>
    `<h2>${heading}</h2><ul>${each(items, (item) => `<li>${item}`)}</ul>`;
  const train = list('Duties', 'Cook', 'Wash') + list('Needs', 'Licence', 'Boots') + list('Perks', 'Gym');
  const { extract } = learnFrom(train, { f: many('Licence', 'Boots') });
  expect(extract(list('Needs', 'Degree') + list('Perks', 'Car')).f).toEqual(['Degree']);
  expect(extract(list('Duties', 'Drive') + list('Perks', 'Car')).f).toEqual([]);
});

test('options belong to their control', () => {
  const select = (name: string, ...options: string[]) =>
    `<select name=${name}>${each(options, (option) => `<option>${option}`)}</select>`;
  const page = (...sizes: string[]) => select('size', ...sizes) + select('count', 'One', 'Two');
  expect(extracted(page('S', 'M', 'L'), { f: many('S', 'M') }, page('XL')).f).toEqual(['XL']);
});

test('a price that was marked in a sale is found when the sale is over', () => {
  const page = (price: string) => `<h1>Boot</h1><p class="price">${price}</p><p>Postage is £4.99</p>`;
  const { extract } = learnFrom(page('<del>£15.00</del> <ins>£10.00</ins>'), { price: one('£10.00') });
  expect(extract(page('£22.00')).price).toBe('£22.00');
  expect(extract(page('<del>£9.00</del> <ins>£8.00</ins>')).price).toBe('£8.00');
});

const CUTS: [text: string, value: string, others: Record<string, string | null>][] = [
  ['3 beds · 2 baths · 900 sqft', '2', { '1 bath · 400 sqft': '1', '4 beds · 700 sqft': null }],
  ['Rig: Sloop | Keel: Fin', 'Fin', { 'Keel: Long | Rig: Ketch': 'Long' }],
  ['4.5 out of 5 (120 reviews)', '4.5', { '3 out of 5 (1 review)': '3', 'No reviews yet': null }],
  ['4.5 out of 5 (120 reviews)', '120', { '3 out of 5 (1 review)': '1' }],
  ['Austin, TX 78701', '78701', { 'San Luis Obispo, CA 93401': '93401' }],
];

for (const [text, value, others] of CUTS) {
  test(`"${value}" is cut out of "${text}"`, () => {
    const { extract } = learnFrom(`<p class="line">${text}</p>`, { f: one(value) });
    for (const [other, wanted] of Object.entries(others))
      expect(extract(`<p class="line">${other}</p>`).f, other).toBe(wanted);
  });
}

test('an unmarked record teaches to leave out an old price that only a class marks', () => {
  const card = ([name, price, old]: string[]) =>
    `<div class="card"><h3>${name}</h3><p class="cost">${old ? `<i class="price was">${old}</i>` : ''}<i class="price">${price}</i></p></div>`;
  const item = records({ name: one('Jug', 'Mug'), price: one('£1', '£2') });
  expect(
    extracted(each(pairs('Jug £1, Mug £2, Pan £3 £8'), card), { item }, each(pairs('Cup £4 £9, Lid £5'), card)).item,
  ).toEqual([
    { name: 'Cup', price: '£4' },
    { name: 'Lid', price: '£5' },
  ]);
});

test('direction marks around a label and its value are no part of them', () => {
  const page = (value: string) => `<p><b>Language &rlm; : &lrm;</b> <span>&lrm;${value}</span></p>`;
  const { extract, text } = learnFrom(page('English'), { f: one('English') });
  expect(extract(page('Old\u200f Norse')).f).toBe('Old Norse');
  expect(text).not.toContain('cut:');
});

const FACTS_BY_LANGUAGE = {
  Chinese: ['品牌 产地 价格 重量', '青松 杭州 120 350', '白云 苏州 480 95'],
  Korean: ['상표 산지 가격 무게', '소나무 부산 120 350', '구름 대구 480 95'],
  Hindi: ['ब्रांड शहर कीमत वज़न', 'चीड़ पुणे 120 350', 'बादल सूरत 480 95'],
};

for (const [language, lines] of Object.entries(FACTS_BY_LANGUAGE)) {
  const [labels, taught, other] = lines.map((line) => line.split(' ')) as [string[], string[], string[]];
  for (const [name, write] of Object.entries(FACT_ROWS)) {
    test(`a ${language} ${name} label is followed when its row moves`, () => {
      const page = (values: string[], order: number[]) =>
        `<h1>${values[0]}</h1><div>${each(order, (row) => write([labels[row]!, values[row]!]))}</div>`;
      const { extract } = learnFrom(page(taught, [0, 1, 2, 3]), { price: one('120') });
      expect(extract(page(other, [2, 0, 3, 1])).price).toBe('480');
      expect(extract(page(other, [0, 1, 3])).price).toBeNull();
    });
  }
}
