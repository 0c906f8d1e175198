import { expect, test } from '@playwright/test';
import { selectAll } from '../../src/page/css.js';
import { toHtml } from '../../src/page/markup.js';
import { parsePage } from '../../src/page/parse/parse.js';
import { textOf, textOfRun } from '../../src/page/text.js';
import { collapseSpaces } from '../../src/text/spaces.js';

const styled = (css, body = '<p id=i class="a b">1<b>2</b></p><p>3</p>') => `<style>${css}</style>${body}`;

const PAGES = [
  '<p>a<b>b<i>c</b>d</i><p>e<br>f&nbsp;g &copy &notin;',
  '<table>a<tr><td>b<td>c<table><td>d</table><b>e</table>',
  '<a href=1>a<div><a href=2>b</a></div><ul><li>c<li>d<dl><dt>e<dd>f',
  '<title>a<b></title><script><!--<script></script>--></script><noscript><p>b</noscript>c',
  '<p hidden>a</p><dialog>b</dialog><div popover>c</div><datalist><option>d</datalist>e',
  'a <video>No video.<p>Sorry.</p></video><canvas>No canvas.</canvas><progress>1%</progress>b',
  '<p style="visibility:hidden">a<b style="VISIBILITY: visible">b</b><i style="visibility:initial">c</i></p>',
  'a<span style="display:block">b</span>c<span style="color:red;display : NONE">d</span>',
  styled('.a{display:none} p{display:block}'),
  styled('#i{display:block} p.a.b{display:none}'),
  styled('p{display:none!important} #i{display:block}'),
  styled('.b{display:none} .a{display:block}'),
  styled('p{display:none}', '<p style="display:block">1<p>2'),
  styled('p{display:block}', '<p hidden>1'),
  styled('@media print{p{display:none}} @media screen and (min-width:40em){b{display:none}}'),
  styled('@media (max-width:600px){p{display:none}} @supports (display:grid){@media (width>=900px){b{display:none}}}'),
  styled('@import "data:,;"; /* p{display:none} */ i{content:"}";background:url(data:,/*)} b{display:none}'),
  styled('p::before,p:hover{display:none} @keyframes k{to{display:none}} b:not(:focus){display:none}'),
  styled('.a{display:none;&:hover{color:red}}'),
  styled('.a > [TITLE], p[class~=b] :where(i), .aa{display:none}', '<p class="a b aaa">1<b title>2</b><i>3</i><u>4'),
  styled('.a ~ p, [title="a,b"]{display:none}'),
  styled('p:nth-child(2), p:has(> i){display:none}'),
  styled('.x-\\[1\\]\\:h, .\\32 xl{display:none}', '<p class="x-[1]:h">1<p class=2xl>2<p>3'),
  '<p style="/* display:none */">a<p style="display:none\\9">b<p style="color:red;/**/display:none">c',
  styled('.a.b{display:none} :is(.a, .c, .d){display:block} :is(#x, b){display:none} p b.x,p b{display:inline}'),
  styled('p{display:none} :where(#i){display:block} [id=i]{display:none} .a{display:block}'),
  styled('_:-ms-lang(x), p{display:none} p::-moz-focus-inner, b{display:none}'),
  styled('.a{color:red; > b, i{display:none} & + p{@media (width>1px){display:none}}}'),
  styled('@layer x, y; @layer y{p{display:none}} @layer x{#i{display:block} b{display:none}}'),
  styled('p{display:block} @layer x{#i{display:none} b{display:none!important}} b{display:inline!important}'),
  styled('@layer x{p{display:block} @layer y{#i{display:none}}} @layer{b{display:none}}'),
  styled('body{--b-display:none} b{display:var(--b-display)} p{visibility:var(--visibility, visible)}'),
  '<style media=print>p{display:none}</style><style type=text/less>p{display:none}</style><p>a',
];

test('trees and visible texts are those of Chromium', async ({ page }) => {
  for (const markup of PAGES) {
    const html = `<!doctype html>${markup}`;
    await page.setContent(html);
    // biome-ignore lint/performance/useDomNodeTextContent: the rendered text is what is compared
    const [tree, text] = await page.evaluate(() => [document.documentElement.outerHTML, document.body.innerText]);
    const { root } = parsePage(html);
    expect.soft([toHtml([root]), textOf(root)], markup).toEqual([tree, collapseSpaces(text)]);
  }
});

test('conditions hold where they hold in Chromium', async ({ page }) => {
  const conditions =
    `media (width < 80rem)|media (768px <= width)|media (900px < width <= 1280px)|media not all and (min-width:40em)
    |media (min-height:500px) and (orientation:landscape)|media (hover:none), print|media (any-pointer:fine)|media (hover)
    |media (max-width:600px) or (scripting)|media not (prefers-color-scheme:dark)|media (prefers-reduced-motion)
    |media (-webkit-min-device-pixel-ratio:2),(min-resolution:192dpi)|media (min-aspect-ratio:4/3)|media not (unheard-of)
    |media (max-width:calc(80em - 1px))|media (min-width:calc(48em + 1px))|media ONLY SCREEN AND (MIN-WIDTH:0)|media screen\\9
    |media (-ms-high-contrast:none)|container (min-width:400px)|container card (inline-size < 300px)
    |supports (-webkit-touch-callout:none)|supports not (display:grid)|supports selector(:has(a)) and (color:rgb(0 0 0))
    |supports not ((-moz-appearance:none) or (-ms-ime-align:auto))`.split(/\s*\|/);
  const rules = conditions.map((condition, n) => `@${condition}{#c${n}{display:none}}`).join('');
  const body = conditions.map((condition, n) => `<p id=c${n}>[${condition.replaceAll('<', '&lt;')}]`).join('');
  const html = styled(`body{container:card/inline-size}${rules}`, body);
  await page.setContent(html);
  expect(textOf(parsePage(html).root)).toBe(collapseSpaces(await page.innerText('body')));
});

test('what a select holds is parsed as in Chromium', async ({ page }) => {
  const selects = [
    '<select><option><b>a</b><span>1</span><option><img><p>b<optgroup><option>c<hr><div>d</div></select>e',
    '<div><select><option>a</div><option>b</select>c</div>d',
    '<table><tr><td><select><option><i>a</i><td>b<select><option>c</table>d',
    '<table><select><option><i>a</i></select><tr><td>b</table>',
    '<select><option>a<input>b<select><option>c<select>d',
    '<select><template>a</template><option><b>a</b></option><table><td>b</table><option><i>c</i></select>',
  ];
  for (const markup of selects) {
    await page.setContent(markup);
    const tree = await page.evaluate(() => document.documentElement.outerHTML.replace('>a</template', '></template'));
    expect.soft(toHtml([parsePage(markup).root]), markup).toBe(tree);
  }
});

test('CSS selectors match what they match in Chromium', async ({ page }) => {
  const html =
    '<div><p id=a title=":scope">1</p>x<b id=b></b><p id=c><b id=d></b><i id=e></i></p><p id=f></p></div><p id=g>';
  const selectors =
    `p; body P; :scope > p; :scope > b, :scope > * > i; p:not(:scope > :first-child); [title=":scope"]; :nth-child(2);
    p:nth-of-type(odd); :nth-last-child(-n+2); p:nth-last-of-type(2); :not(:nth-child(1)); b ~ p; p ~ b ~ p > i; b ~ * b; b + p;
    :scope > b ~ p; p:has(~ p); :is(b ~ i, #a); :empty; i:focus`.split(/;\s*/);
  await page.setContent(html);
  const expected = await page.evaluate(
    (all) =>
      all.map((selector) => [
        selector,
        [...document.querySelector('div').querySelectorAll(selector)].map(({ id }) => id),
      ]),
    selectors,
  );
  const [scope] = selectAll(parsePage(html).root, 'div');
  const idsOf = (selector) => selectAll(scope, selector).map(({ attrs }) => attrs[0].value);
  expect(selectors.map((selector) => [selector, idsOf(selector)])).toEqual(expected);
  expect(idsOf('> b, > p > i')).toEqual(['b', 'e']);
  for (const faulty of ['', 'p[', 'p >', '~ p', ':nth-child(x)', ':unheard-of'])
    expect(() => idsOf(faulty), faulty).toThrow('bad-selector');
});

test('where we part from the browser on purpose', () => {
  const text = (html, withHidden?) => textOf(parsePage(html).root, withHidden);
  expect(text('<body style="display:none">a')).toBe('a');
  expect(text('<details><summary>a</summary>b</details>')).toBe('a b');
  expect(text('<li style="display:inline">a<li style="display:inline">b')).toBe('a b');
  expect(text('<p hidden>a</p>b<script>c</script>', true)).toBe('a b');
});

test('a run that starts inside a block is parted where the block ends', () => {
  const [first, last] = selectAll(parsePage('<div><p>x<b>a</b></p>b</div><b>c</b>').root, 'b');
  expect(textOfRun(first, last)).toBe('a b c');
});
