import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { selectAll } from '../../src/page/css.js';
import { parsePage } from '../../src/page/parse/parse.js';
import { textOf } from '../../src/page/text.js';
import { toMarkdown } from '../../src/page/write/markdown.js';
import { toSafeHtml } from '../../src/page/write/safe-html.js';
import { textKey } from '../../src/text/spaces.js';
import { hostileMarkup } from './hostile-markup.js';

const pick = (html, selector = 'body') => selectAll(parsePage(html, { url: 'https://shop.example/a/' }).root, selector);

const MARKDOWN = {
  '<h2> Boots </h2><p>Warm <b>and </b><i>dry</i>.<br>Really.<br></p>': '## Boots\n\nWarm **and** *dry*.\\\nReally.',
  '<ul><li>a<ol><li>b<li>c</ol><li><del>d</del></ul>': '- a\n  1. b\n  2. c\n- ~~d~~',
  '<table><tr><th>A<th>B<tr><td colspan=2>x|y</table>': '| A | B |\n| - | - |\n| x\\|y | |',
  '<table><tr><td><h1>Title</h1><p>Text<td>Side</table>': '# Title\n\nText\n\nSide',
  '<pre class="lang-js"><div>if (a)</div><div>  b<span hidden>x</span>()</div></pre>': '```js\nif (a)\n  b()\n```',
  '<blockquote>Said <code>a*b</code></blockquote>': '> Said `a*b`',
  '<a href="../b">B</a> <img src="data:," data-src="b.png" alt="A boot">':
    '[B](https://shop.example/b) ![A boot](https://shop.example/a/b.png)',
  '<a href=" java\nscript:go()">Go</a><img src=p.gif width=1 height=1><a href=x> </a>': 'Go',
  '<p># &lt;script&gt; [a](b) *c*</p>': '\\# \\<script> \\[a]\\(b) \\*c\\*',
  '<style>.x{display:none}</style><p>a<span class=x>b</span><script>c</script></p><div>d</div>e': 'a\n\nd\n\ne',
};
for (const [html, markdown] of Object.entries(MARKDOWN)) {
  test(`Markdown of ${html}`, () => expect(toMarkdown(pick(html))).toBe(markdown));
}

test('safe HTML keeps structure, and drops names, handlers and boxes', () => {
  const html = `<div class=a><section><p onclick="x()" style="color:red">1 &lt; 2 <a href='b?"' target=_top>b</a></p>
    <svg><a href=x><text>Logo</text></a></svg><img srcset="s.png 1x, l.png 2x" onerror=x()></section></div>`;
  expect(toSafeHtml(pick(html))).toBe(
    '<div><p>1 &lt; 2 <a href="https://shop.example/a/b?%22">b</a></p><div>Logo</div><img src="https://shop.example/a/s.png" alt=""></div>',
  );
});

test('parts that are chosen without their list or table still stand', () => {
  expect(toMarkdown(pick('<ol><li>a<li>b</ol>', 'li'))).toBe('1. a\n2. b');
  expect(toSafeHtml(pick('<table><td>a<td>b</table>', 'td'))).toBe('<div>a</div><div>b</div>');
});

test('skip leaves a subtree out, and withHidden reads a hidden one', () => {
  const nodes = pick('<p>a</p><nav><p>b</p></nav><p hidden>c</p>');
  expect(toMarkdown(nodes, { skip: ({ tag }) => tag === 'nav', withHidden: true })).toBe('a\n\nc');
});

test('a very deep page keeps its text', () => {
  const nodes = pick(`${'<blockquote>'.repeat(3000)}deep`);
  expect(toMarkdown(nodes)).toMatch(/> deep$/);
  expect(toSafeHtml(nodes)).toContain('>deep<');
});

test('whatever the markup, safe HTML has the visible text and nothing that runs', () => {
  const property = fc.property(hostileMarkup, (html) => {
    const { root } = parsePage(html);
    const safe = parsePage(toSafeHtml([root]));
    expect(textKey(textOf(safe.root))).toBe(textKey(textOf(root)));
    expect(selectAll(safe.root, 'script, style, svg, iframe, [onclick], [style], [href^=javascript]')).toEqual([]);
    expect(toMarkdown([root])).not.toContain('](javascript');
  });
  fc.assert(property, { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 200) });
});
