import { expect, test } from '@playwright/test';
import { all, each, extracted, jsonLd, learnFrom, many, one } from './support.js';

const facts = (...rows: string[][]) =>
  `<h1>Kettle</h1><table>${each(rows, ([label, value]) => `<tr><th>${label}</th><td>${value}</td></tr>`)}</table>`;
const list = (items: string[], tag = 'ul class="parts"') =>
  `<${tag}>${each(items, (item) => `<li>${item}</li>`)}</${tag.split(' ')[0]}>`;

test.describe('one value', () => {
  test('follows its label when the rows move', () => {
    const train = facts(['Weight', '2 kg'], ['Volume', '1.7 l'], ['Power', '2 kW']);
    const other = facts(['Colour', 'Red'], ['Power', '3 kW'], ['Weight', '1 kg'], ['Volume', '0.9 l']);
    expect(extracted(train, { size: one('1.7 l') }, other)).toEqual({ size: '0.9 l' });
  });

  test('follows its label into the plural', () => {
    const page = (label: string, names: string[]) =>
      `<p><b>Year:</b> <a>1990</a></p><p><b>${label}</b> ${each(names, (name) => `<a>${name}</a> `)}</p>`;
    expect(extracted(page('Maker:', ['Alder']), { who: all('Alder') }, page('Makers:', ['Birch', 'Cedar']))).toEqual({
      who: ['Birch', 'Cedar'],
    });
  });

  test('goes to the place that bears its name, when two places hold it', () => {
    const page = (a: string, b: string) =>
      `<p>Opened: <time class="opened">${a}</time></p><p>Closed: <time class="closed">${b}</time></p>`;
    const patterns = { closed: one('2 May'), opened: one('2 May') };
    expect(extracted(page('2 May', '2 May'), patterns, page('3 June', '9 July'))).toEqual({
      opened: '3 June',
      closed: '9 July',
    });
  });

  test('does not go by a class that is made from the value', () => {
    const page = (brand: string) =>
      `<div class="brand-${brand.toLowerCase()}"><span>${brand}</span></div><div><span>Free delivery</span></div>`;
    const { text } = learnFrom(page('Alder'), { maker: one('Alder') });
    expect(text.split('\n').filter((line) => /path:.*alder/.test(line))).toEqual([]);
    expect(text).toMatch(/path:.*word: { brand: true }/);
  });

  test('is a link whose text says what it is', () => {
    const pager = (...links: string[][]) =>
      `<nav>${each(links, ([text, page]) => `<a class="btn" href="/p${page}">${text}</a>`)}</nav>`;
    const patterns = { next: { attribute: 'href', ...one('/p2') } };
    expect(
      extracted(pager(['Next', '2'], ['Last', '9']), patterns, pager(['First', '1'], ['Back', '3'], ['Next', '5'])),
    ).toEqual({ next: '/p5' });
  });

  test('is a line between breaks, with its inline markup', () => {
    const page = (street: string) => `<p><b>Depot</b><br>${street}<br>Open daily</p>`;
    expect(extracted(page('4 <i>Mill</i> Lane'), { street: one('4 Mill Lane') }, page('12 <i>Weir</i> Road'))).toEqual({
      street: '12 Weir Road',
    });
  });

  test('is hidden if its examples are', () => {
    const page = (sku: string) => `<h1>Kettle</h1><span class="sku" hidden>${sku}</span>`;
    expect(extracted(page('K-17'), { sku: one('K-17') }, page('K-90'))).toEqual({ sku: 'K-90' });
  });

  test('is not the struck price, though no example had one', () => {
    const train = '<p class="cost"><span class="money">£80</span></p>';
    const sale = '<p class="cost"><del><span class="money">£90</span></del> <span class="money">£70</span></p>';
    expect(extracted(train, { price: one('£80') }, sale)).toEqual({ price: '£70' });
  });
});

test.describe('an absent value gives nothing', () => {
  test('and not the next label', () => {
    const train = '<p><b>Phone:</b> <span>555 0101</span></p><p><span>Opening hours:</span> <span>9 to 5</span></p>';
    expect(extracted(train, { tel: one('555 0101') }, train.replace('<span>555 0101</span>', ''))).toEqual({
      tel: null,
    });
  });

  test('and not a notice in its place', () => {
    const page = (slot: string) =>
      `<section class="item"><h1>Lamp</h1><div class="buy">${slot}</div></section><aside><div class="buy"><span class="price">$9</span></div></aside>`;
    const gone = page('<span class="notice">Sold out</span>');
    expect(extracted(page('<span class="price">$149</span>'), { price: one('$149') }, gone)).toEqual({ price: null });
  });

  test('and not a placeholder', () => {
    expect(extracted(facts(['Weight', '2 kg']), { weight: one('2 kg') }, facts(['Weight', '–']))).toEqual({
      weight: null,
    });
  });
});

test.describe('a part of a text', () => {
  const cases = [
    ['after a label', 'Price: 12 €', '12 €', 'Price: 1.299 €', '1.299 €'],
    ['between words', 'Job 48 opened on Monday', '48', 'Late: Job 1093 opened on Friday', '1093'],
    ['before a bracket', 'Mill Ford (closed)', 'Mill Ford', 'Alder Weir', 'Alder Weir'],
    ['before a word, and not inside one', 'Sent back on Monday', 'Sent back', 'Station only on Friday', 'Station only'],
  ];
  for (const [name, text, value, otherText, otherValue] of cases) {
    test(name!, () => {
      const page = (line?: string) => `<h1>Report</h1><p class="meta">${line}</p>`;
      expect(extracted(page(text), { part: one(value!) }, page(otherText))).toEqual({ part: otherValue });
    });
  }

  test('is cut where the unmarked lookalikes agree', () => {
    const page = list(
      ['Alder, 2021 (a)', 'Birch, 2022 (b)', 'Cedar, Elm and Fir, 2023 (c)'].map((line) => `<span>${line}</span>`),
    );
    expect(extracted(page, { name: many('Alder', 'Birch') }, page)).toEqual({
      name: ['Alder', 'Birch', 'Cedar, Elm and Fir'],
    });
  });

  test('is one of a list inside one text', () => {
    const page = (tags: string) => `<p class="tags">Tags: ${tags}</p>`;
    expect(extracted(page('wool, warm'), { tag: many('wool', 'warm') }, page('light, dry, packs small'))).toEqual({
      tag: ['light', 'dry', 'packs small'],
    });
  });

  test('may stand among many words and a number', () => {
    const words = 'stir well and leave to rest '.repeat(12);
    const page = (time: string) => `<p class="step">Step 1 ${words}for: ${time} minutes ${words}2 times</p>`;
    expect(extracted(page('15'), { time: one('15') }, page('40'))).toEqual({ time: '40' });
  });
});

test.describe('a list', () => {
  test('is found from one item, without the lists around it', () => {
    const page = (parts: string[]) =>
      list(['Home', 'Help'], 'ul class="menu"') + list(parts) + list(['Boil', 'Pour'], 'ol');
    expect(
      extracted(page(['Lid', 'Base', 'Cord']), { part: many('Lid') }, page(['Jug', 'Jug', 'Filter', 'Plug'])),
    ).toEqual({ part: ['Jug', 'Jug', 'Filter', 'Plug'] });
  });

  test('gives each item once, though it fills several nested elements', () => {
    const page = (steps: string[]) =>
      jsonLd({ '@type': 'HowTo', step: steps }) +
      list(steps.map((step) => `<div class="step-text"><span>${step}</span></div>`));
    expect(
      extracted(page(['Fill it', 'Boil it', 'Pour it']), { step: many('Fill it', 'Pour it') }, page(['Open', 'Rinse'])),
    ).toEqual({ step: ['Open', 'Rinse'] });
  });

  test('takes the level that its items share, when one has a note beside it', () => {
    const page = (a: string, b: string) =>
      list([`<p class="text">${a}</p>`, `<p class="text">${b}</p><small>A tip</small>`]);
    const other = page('Open', 'Rinse').replace('Open</p>', 'Open</p><small>Gently</small>');
    expect(extracted(page('Fill', 'Pour'), { step: all('Fill', 'Pour') }, other)).toEqual({ step: ['Open', 'Rinse'] });
  });

  test('keeps a value apart from a longer one that holds it', () => {
    const page = (name: string) => `<h2 class="short">${name}</h2><p class="full">${name} Ltd</p>`;
    expect(extracted(page('Alder'), { name: all('Alder', 'Alder Ltd') }, page('Birch'))).toEqual({
      name: ['Birch', 'Birch Ltd'],
    });
  });

  test('leaves out adverts that differ only by a word', () => {
    const page = (...rows: string[][]) =>
      list(rows.map(([name, label]) => `<h3>${name}</h3><p><span>${label}</span></p>`));
    const train = page(['Quick Fix', 'Sponsored'], ['Alder', 'Open'], ['Birch', 'Closed'], ['Cedar', 'Late']);
    const other = page(['Elm', 'Closed'], ['Best Deal', 'Sponsored'], ['Fir', 'New']);
    expect(extracted(train, { name: all('Alder', 'Birch', 'Cedar') }, other)).toEqual({ name: ['Elm', 'Fir'] });
  });
});

test.describe('after a redesign', () => {
  const train = `${jsonLd({ '@type': 'Product', name: 'Kettle' })}<div class="head"><h2 class="title">Kettle</h2></div><h2>Reviews</h2>`;

  test('structured data still finds the value', () => {
    const other = `${jsonLd({ '@graph': [{ '@type': 'Product', name: 'Toaster' }] })}<h2>Offers</h2><main><b>Toaster</b></main>`;
    expect(extracted(train, { name: one('Kettle') }, other)).toEqual({ name: 'Toaster' });
  });

  test('a class outlives its tag', () => {
    const page = (tag: string, codes: string[]) =>
      each(codes, (code) => `<section><${tag} class="code">${code}</${tag}></section>`);
    expect(
      extracted(page('p', ['1001', '1002']), { code: all('1001', '1002') }, page('span', ['2001', '2002'])),
    ).toEqual({ code: ['2001', '2002'] });
  });

  test('microdata gives way to JSON-LD', () => {
    const old = '<div itemscope itemtype="https://schema.org/Book"><i itemprop="isbn">0-19-852663-6</i></div>';
    const other = `${jsonLd({ '@type': 'Book', isbn: '0-14-044913-2' })}<p>0-14-044913-2</p>`;
    expect(extracted(old, { isbn: one('0-19-852663-6') }, other)).toEqual({ isbn: '0-14-044913-2' });
  });

  test("structured data settles a value's extent", () => {
    const page = (steps: string[], write: (step: string, index: number) => string) =>
      jsonLd({ '@type': 'HowTo', step: steps }) + list(steps.map(write), 'ol class="steps"');
    const other = page(['Open it', 'Rinse it'], (step, i) => `<b>Step ${i + 1}</b><p>${step}</p>`);
    expect(extracted(page(['Fill it', 'Pour it'], String), { step: all('Fill it', 'Pour it') }, other)).toEqual({
      step: ['Open it', 'Rinse it'],
    });
  });
});

test('a value that only structured data holds is read from there', () => {
  const page = (sku: string) => `${jsonLd({ '@type': 'Product', offers: { sku } })}<h1>Kettle</h1>`;
  expect(extracted(page('K-17'), { sku: one('K-17') }, page('T-4'))).toEqual({ sku: 'T-4' });
});

test('a difference that only a style sheet makes is learned on a rendered page, which the wrapper then needs', () => {
  const page = (...items: string[][]) =>
    `<!-- wrapwright snapshot 1 rendered -->\n${list(items.map(([name, colour]) => `<span data-ww="c:${colour}">${name}</span>`))}`;
  const train = page(['Alder', '#000000'], ['Birch', '#999999'], ['Cedar', '#999999'], ['Elm', '#000000']);
  const { learned, extract } = learnFrom(train, { name: all('Alder', 'Elm') });
  expect(learned.needsRendering).toBe(true);
  expect(extract(page(['Fir', '#999999'], ['Oak', '#000000'], ['Yew', '#000000']))).toEqual({ name: ['Oak', 'Yew'] });
});

test('a value that a style sheet strikes is found on the plain and the rendered page alike', () => {
  const page = (struck = '') => `<p><span class="price">£80</span> <span class="was" ${struck}>£95</span></p>`;
  const rendered = `<!-- wrapwright snapshot 1 rendered -->\n${page('data-ww="l:1"')}`;
  expect(extracted(page(), { was: one('£95') }, rendered)).toEqual({ was: '£95' });
});

test('a value whose row is gone is not taken from the row that has its place', () => {
  const train = facts(['Colour', 'Red'], ['Size', 'Large'], ['Weight', '2 kg']);
  expect(
    extracted(train, { fit: one('Large') }, facts(['Colour', 'Blue'], ['Cut', 'Slim'], ['Weight', '1 kg'])),
  ).toEqual({ fit: null });
});

test('a value that is also a label is not taken for the label', () => {
  const page = (value: string) => facts(['Colour', 'Red'], ['Sort', value], ['Status', 'Open']);
  expect(extracted(page('Colour'), { kind: one('Colour') }, page('Mono'))).toEqual({ kind: 'Mono' });
});

test('the values of one term are a list, without those of the other terms', () => {
  const page = '<dl><dt>Maker<dd>Alder<dt>Genre<dd>Crime<dd>Drama<dd>Noir<dt>Language<dd>Welsh</dl>';
  expect(extracted(page, { kind: many('Crime', 'Drama') }, page)).toEqual({ kind: ['Crime', 'Drama', 'Noir'] });
});

test('the last page has no next link', () => {
  const first = '<nav><b>1</b> <a href="/p/2">2</a> <a href="/p/3">3</a> <a href="/p/2">Next</a></nav>';
  const last = '<nav><a href="/p/2">Previous</a> <a href="/p/1">1</a> <a href="/p/2">2</a> <b>3</b></nav>';
  expect(extracted(first, { next: { attribute: 'href', ...one('/p/2') } }, last)).toEqual({ next: null });
});

test('a link back is no next link, though it has the same class', () => {
  const link = (text: string, to?: number) => `<a class="item step" ${to ? `href="/list?page=${to}"` : ''}>${text}</a>`;
  const pager = (...links: string[]) => `<h1>Tools</h1><div class="pagination">${links.join(' ')}</div>`;
  const next = { attribute: 'href', ...one('/list?page=2') };
  const last = pager(link('Previous', 1), link('Next'));
  expect(extracted(pager(link('Previous'), link('Next', 2)), { next }, last)).toEqual({ next: null });
});

test('a post is not passed over for a reply, whatever word stands before each', () => {
  const post = (role: string, text: string) =>
    `<div class="entry"><div class="frame"><div class="top"><b>${role}</b></div><div class="words">${text}</div></div></div>`;
  const page = (...posts: string[]) => `<h1>Broken jug</h1><div class="thread">${posts.join('')}</div>`;
  const thread = page(post('Owner', 'The handle came off.'), post('Member', 'Mine did the same thing.'));
  const body = one('It leaks at the spout.');
  expect(extracted(page(post('Member', 'It leaks at the spout.')), { body }, thread)).toEqual({
    body: 'The handle came off.',
  });
});

test('a price that goes on sale loses its struck part, and one that becomes a word is kept', () => {
  const page = (price: string) => `<h1>Jug</h1><p class="price">${price}</p>`;
  const { extract } = learnFrom(page('$10'), { price: one('$10') });
  expect([extract(page('<del>$20</del> <ins>$15</ins>')), extract(page('Free'))]).toEqual([
    { price: '$15' },
    { price: 'Free' },
  ]);
});

test('with match, an example may be the whole text', () => {
  const page = (text: string) => `<p class="ref">${text}</p>`;
  expect(extracted(page('Ref 12'), { ref: { match: 'Ref (\\d+)', ...one('Ref 12') } }, page('Ref 9'))).toEqual({
    ref: '9',
  });
});

test('an attribute without a value is true', () => {
  const page = (state: string) => `<button class="buy" ${state}>Buy</button>`;
  const patterns = { soldOut: { type: 'boolean' as const, attribute: 'disabled', examples: [{ select: '.buy' }] } };
  const { extract } = learnFrom(page('disabled'), patterns);
  expect([extract(page('disabled="disabled"')), extract(page(''))]).toEqual([{ soldOut: true }, { soldOut: null }]);
});
