import { mainContent } from '../../../src/dust/content/main-content.js';
import { cleanPage } from '../../../src/jobs/clean/clean.js';
import { parsePage } from '../../../src/page/parse/parse.js';

export const PARAGRAPHS = [
  'The river rose through the night and by morning it had covered the lower meadow, the footbridge and most of the lane that leads to the mill.',
  'Farmers moved their sheep to the ridge before dusk, so no animals were lost, although several fences will have to be rebuilt in the spring.',
  'Engineers say that the old weir held better than they had feared, and that the water should fall again within three days if the rain keeps off.',
  'The parish has opened the school hall for anyone whose house is damp, and volunteers will serve hot meals there until the end of the week.',
];

export const paragraphs = (texts = PARAGRAPHS) => texts.map((text) => `<p>${text}</p>`).join('\n');

const links = (...names: string[]) =>
  `<ul>${names.map((name, index) => `<li><a href="/${index}">${name}</a></li>`).join('')}</ul>`;

/** A news page, with `inside` in the middle of its story. */
export function article({ head = '', byline = '', inside = '', after = '', texts = PARAGRAPHS } = {}) {
  return `<!doctype html><html><head><title>River floods the meadow | Valley Post</title>${head}</head><body>
<header class="site-header"><a href="/"><img src="/masthead.png" alt="Valley Post"></a>
<nav>${links('News', 'Sport', 'Weather', 'Contact')}</nav></header>
<main><article><h1>River floods the meadow</h1>${byline}<div class="entry-content">
${paragraphs(texts.slice(0, 2))}${inside}${paragraphs(texts.slice(2))}</div></article>${after}</main>
<aside class="sidebar"><h2>Most read</h2>${links('Bakery wins a prize', 'Bus route to change', 'New vicar named')}</aside>
<footer><p>Copyright Valley Post. All rights reserved.</p></footer></body></html>`;
}

export const contentOf = (html: string) => mainContent(parsePage(html));
export const cleaned = (html: string) => cleanPage(parsePage(html, { url: 'https://post.example/news/flood' }));
