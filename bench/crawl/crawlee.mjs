// The peer: the fields of wrappers/shop and wrappers/product by hand. Usage: node crawlee.mjs URL OUTPUT CONCURRENCY
import { createWriteStream } from 'node:fs';
import { CheerioCrawler } from '@crawlee/cheerio';

const [start, file, concurrency] = process.argv.slice(2);
const output = createWriteStream(file);
const numberIn = (text) => (text ? Number(/\d[\d.]*/.exec(text.replaceAll(',', ''))) : null);

function readList($, url) {
  const absolute = (link) => (link.length ? new URL(link.attr('href'), url).href : null);
  const product = $('li.card:not(.sponsored)')
    .toArray()
    .map((card) => ({
      name: $('.name', card).text(),
      price: numberIn($('.price', card).text()),
      stars: numberIn($('.rating', card).text()),
      colour: $('.colours li', card)
        .toArray()
        .map((item) => $(item).text()),
      link: absolute($('.name a', card)),
    }));
  return { heading: $('h1').text(), product, next: absolute($('a.next')) };
}

function readProduct($) {
  const cells = $('.specification td');
  return {
    name: $('h1').text(),
    price: { amount: numberIn($('.facts .price').text()), currency: 'GBP' },
    code: cells.eq(0).text(),
    grams: numberIn(cells.eq(3).text()),
    review: $('.review')
      .toArray()
      .map((review) => ({ text: $('p', review).text(), date: $('time', review).text() })),
  };
}

const crawler = new CheerioCrawler({
  // A fixed number spares it the slow start of its autoscaling.
  minConcurrency: Number(concurrency),
  maxConcurrency: Number(concurrency),
  async requestHandler({ $, request: { url, label }, addRequests }) {
    const data = label === 'product' ? readProduct($) : readList($, url);
    output.write(`${JSON.stringify({ url, data })}\n`);
    if (label === 'product') return;
    const products = data.product.map(({ link }) => ({ url: link, label: 'product' }));
    await addRequests(data.next ? [{ url: data.next }, ...products] : products);
  },
});
await crawler.run([start]);
output.end();
