// The peer of `extract`: node cheerio-scraper.mjs PARSER SELECTORS_JSON FILE...
import { readFileSync } from 'node:fs';

const [parser, selectorsJson, ...files] = process.argv.slice(2);
const { load } = await import(parser === 'parse5' ? 'cheerio' : 'cheerio/slim');
const selectors = Object.entries(JSON.parse(selectorsJson));

for (const source of files) {
  const $ = load(readFileSync(source, 'utf8'));
  const data = Object.fromEntries(selectors.map(([name, selector]) => [name, $(selector).first().text().trim()]));
  process.stdout.write(`${JSON.stringify({ source, data })}\n`);
}
