import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { parse } from 'parse5';
import { selectAll } from '../../src/page/css.js';
import { describeNode, lineOf, toHtml } from '../../src/page/markup.js';
import { parsePage } from '../../src/page/parse/parse.js';
import { withSnapshotHeader } from '../../src/page/parse/snapshot-header.js';
import { buildTree } from '../../src/page/parse/tree-builder.js';
import { textOf } from '../../src/page/text.js';
import { absoluteUrl } from '../../src/page/urls.js';
import { hostileMarkup } from './hostile-markup.js';

const RUNS = { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 3000) };
const first = (page, selector) => selectAll(page.root, selector)[0];
const bytes = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));

function outlineOfOurs(node, templates) {
  if (node.isText) return node.data;
  const children = (templates.get(node) ?? node).children.map((child) => outlineOfOurs(child, templates));
  return node.tag === '#document' ? children : [node.tag, node.namespace, node.attrs, children];
}

function outlineOfTheirs(node) {
  if (node.nodeName === '#text') return node.value;
  const children = (node.content ?? node).childNodes
    .filter(({ nodeName }) => !['#comment', '#documentType'].includes(nodeName))
    .map(outlineOfTheirs);
  return node.nodeName === '#document' ? children : [node.tagName, node.namespaceURI, node.attrs, children];
}

/** parse5 merges a run of nulls, against the standard. Where the parser ignores text, we drop its spaces too. */
function comparable(outline) {
  const json = JSON.stringify(outline).replace(/\ufffd+/g, '\ufffd');
  return /"frameset"|"template".*"col"/.test(json) ? json.replace(/"(?: |\\[ntf])+"|,/g, '') : json;
}

test("the slicing tokenizer gives the tree that parse5's own gives", () => {
  // parse5 follows an older standard inside a select, where the trees are compared with Chromium's instead.
  const withoutSelect = hostileMarkup.map((html) => html.replaceAll('select', 'section'));
  const property = fc.property(withoutSelect, (html) => {
    const { root, templates } = buildTree(html);
    return comparable(outlineOfOurs(root, templates)) === comparable(outlineOfTheirs(parse(html)));
  });
  fc.assert(property, { ...RUNS, examples: [['a<!----></body><!---->b']] });
});

test('whatever the markup, nodes are numbered in page order and point into the source', () => {
  const property = fc.property(hostileMarkup, (html) =>
    parsePage(html).nodes.every(
      (node, order) =>
        node.order === order &&
        (!node.parent || node.parent.children[node.index] === node) &&
        node.last === (node.children?.at(-1)?.last ?? order) &&
        (node.isText || (node.start <= node.end && node.end <= html.length)),
    ),
  );
  fc.assert(property, RUNS);
});

test('offsets give the markup as it came', () => {
  const page = parsePage('<ul>\r\n<LI class=a>x &amp; <br>y\r\n<li><b>z</b ></li></ul><p>end');
  const sources = selectAll(page.root, 'li, br, b, p').map(({ start, end }) => page.html.slice(start, end));
  expect(sources).toEqual(['<LI class=a>x &amp; <br>y\r\n', '<br>', '<li><b>z</b ></li>', '<b>z</b >', '<p>end']);
  expect([lineOf(first(page, 'b')), describeNode(first(page, 'li'))]).toEqual([3, '<li class="a">']);
});

test('markup that is written from the tree reads back the same', () => {
  const html =
    '<body><pre>\n\na</pre><xmp>a<b</xmp><script>a<b</script><p title="&quot;">&lt;<br></p><svg><link>a</link></svg></body>';
  expect(toHtml([first(parsePage(html), 'body')])).toBe(html);
});

const [NIHON_IN_SHIFT_JIS, EURO_IN_1252] = [[0x93, 0xfa, 0x96, 0x7b], [0x80]];
const ENCODED = {
  'UTF-8 with a byte order mark': [bytes('\ufeff<p>é€'), 'é€'],
  'UTF-8 under a stale label': [bytes('<meta charset=shift_jis>é€'), 'é€', 'text/html; charset=iso-8859-1'],
  'windows-1252 with no label': [bytes('<p>', EURO_IN_1252), '€'],
  'latin1, which means windows-1252': [bytes('<meta charset=latin1>', EURO_IN_1252), '€'],
  'an unknown label': [bytes('<meta charset=nonsense>', EURO_IN_1252), '€', 'text/html; charset=unheard-of'],
  'Shift_JIS by a late tag': [bytes(`<!--${' '.repeat(3000)}--><meta charset=Shift_JIS>`, NIHON_IN_SHIFT_JIS), '日本'],
  'the header over the tag': [bytes('<meta charset=koi8-r>', NIHON_IN_SHIFT_JIS), '日本', 'text/html; Charset="sjis"'],
  'ISO-2022-JP': [bytes('<meta charset=ISO-2022-JP>\x1b$BF|K\\\x1b(B'), '日本'],
  'UTF-16LE with a mark': [Buffer.from('\ufeff<p>é日', 'utf16le'), 'é日'],
  'unlabelled UTF-8 with a letter cut in two': [bytes('<p>Добро пожаловать', [0xd0], '!'), 'Добро пожаловать\ufffd!'],
  'UTF-8 with a broken byte': [bytes('<meta charset=utf-8>é', [0xff]), 'é\ufffd'],
  'a label that iconv lacks': [bytes('<meta charset=iso-8859-8-i>', [0xe0]), 'א'],
  'a label that browsers refuse': [bytes('<p>', EURO_IN_1252), '\ufffd', 'text/html; charset=iso-2022-kr'],
  'no bytes': [bytes(''), ''],
};
for (const [name, [source, text, contentType]] of Object.entries(ENCODED)) {
  test(`decodes ${name}`, () => expect(textOf(parsePage(source, { contentType }).root)).toBe(text));
}

test('addresses resolve against the frame, the base or the page', () => {
  const url = 'https://shop.example/a/b';
  const resolved = (html, options?) => absoluteUrl(first(parsePage(html, options), 'p'), ' c?d ');
  expect(resolved('<p>', { url })).toBe('https://shop.example/a/c?d');
  expect(resolved('<base target=x><base href=/x/><base href=/y/><p>', { url })).toBe('https://shop.example/x/c?d');
  expect(resolved('<base href=//cdn.example><p>', { url })).toBe('https://cdn.example/c?d');
  expect(resolved('<base href="javascript:x"><p>', { url })).toBe('https://shop.example/a/c?d');
  expect(resolved('<p>')).toBe('c?d');
  const framed = withSnapshotHeader('<div data-ww-url=https://frame.example/><p>', { url, rendered: true });
  expect(resolved(framed)).toBe('https://frame.example/c?d');
});

test('a snapshot remembers its address, whatever that holds', () => {
  const once = withSnapshotHeader('\ufeff<!doctype html><p>a', { url: 'https://old.example/' });
  const html = withSnapshotHeader(once.replace('\n', '\r\n'), {
    url: 'https://shop.example/?a --><b>',
    rendered: true,
  });
  expect(html).toBe(
    '<!-- wrapwright snapshot 1 rendered url=https://shop.example/?a%20--%3E%3Cb%3E -->\n<!doctype html><p>a',
  );
  expect(parsePage(html)).toMatchObject({ url: 'https://shop.example/?a%20--%3E%3Cb%3E', rendered: true });
  expect(parsePage(html, { url: 'https://other.example/' }).url).toBe('https://other.example/');
  expect(() => parsePage('<!-- wrapwright snapshot 2 -->')).toThrow('newer-format');
});

test('shadow roots are flattened, and their styles stay inside', () => {
  const shadow = (content) => `<template shadowrootmode=open>${content}</template>`;
  const inner = `<x-b>${shadow('(<slot></slot>)')}<slot name=n></slot></x-b>`;
  const page = parsePage(
    `<style>u{display:none}</style><x-a>${shadow(
      `<style>i{display:none}</style><i>hidden</i><u>1</u>${inner}<slot></slot><slot name=none>4</slot>`,
    )}${shadow('second')}<i slot=n>2</i>3<b slot=lost>lost</b></x-a><p><template shadowrootmode=odd>x</template>5`,
  );
  expect(textOf(page.root)).toBe('1(2)34 5');
});

test('a link sends its query in the encoding of its page, from a snapshot too', () => {
  const source = bytes(
    '<a href="/',
    NIHON_IN_SHIFT_JIS,
    '?q=',
    NIHON_IN_SHIFT_JIS,
    '&r=%20#',
    NIHON_IN_SHIFT_JIS,
    '">',
  );
  const url = 'https://shop.example/';
  const live = parsePage(source, { url, contentType: 'text/html; charset=shift_jis' });
  for (const page of [live, parsePage(bytes(withSnapshotHeader(live.html, { url })))]) {
    const link = first(page, 'a');
    expect(absoluteUrl(link, link.attrs[0].value)).toBe(
      `${url}%E6%97%A5%E6%9C%AC?q=%93%FA%96{&r=%20#%E6%97%A5%E6%9C%AC`,
    );
  }
});

test('in XHTML any element may close itself, and character data is text', () => {
  const xhtml = `<?xml version="1.0"?><html><head><title/><script src="a/b"/><script>//<![CDATA[
    "<p/>" //]]></script></head><body><a title="x>y"/>Oak<br/><textarea/><p><![CDATA[1 < 2 & <b>]]></p></body></html>`;
  const page = parsePage(bytes(xhtml), { contentType: 'application/xhtml+xml' });
  expect([textOf(page.root), textOf(first(page, 'a'))]).toEqual(['Oak 1 < 2 & <b>', '']);
  expect(page.html).toContain('"<p/>"');
  expect(textOf(parsePage(bytes(xhtml), { contentType: 'text/html' }).root)).toBe('');
});

const waiting = (id, notice) => `<!--$?--><template id="B:${id}"></template>${notice}<!--/$-->`;
const STREAMED = {
  'a boundary inside another, and one that never comes': [
    `<main>${waiting(0, 'Wait <!--$--><i>more</i><!--/$--> please')}end ${waiting(2, 'Later')}</main>
    <div hidden id="S:0"><p>Oak</p>${waiting(1, '<p>Wait')}</div><script>$RC("B:0","S:0")</script>
    <div hidden id="S:1"><p>Ash</p></div><script>$RR("B:1","S:1",[])</script>`,
    'Oak Ash end Later',
  ],
  'rows of a table': [
    `<main><table><tr><td>Oak</td></tr><template id="P:1"></template></table></main>
    <table hidden><tbody id="S:1"><tr><td>Ash</td></tr></tbody></table><script>$RS("S:1","P:1")</script>`,
    'Oak Ash',
  ],
  'moves that templates name': [
    `<main>${waiting(0, 'Wait')}</main><div hidden id="S:0">Oak</div><template data-rci data-bid="B:0" data-sid="S:0">`,
    'Oak',
  ],
  "Solid's fragments": [
    '<main><template id="pl-7"></template>Wait<!--pl-7--></main><template id="7"><b>Oak</b></template><script>$df("7")</script>',
    'Oak',
  ],
};
for (const [name, [html, text]] of Object.entries(STREAMED)) {
  test(`streamed content takes its place: ${name}`, () => expect(textOf(first(parsePage(html), 'main'))).toBe(text));
}

test('records that are never closed are read while that is affordable, and then refused', () => {
  const cards = (count) => '<div><h2>A bare-root sapling of two years</h2>'.repeat(count);
  expect(selectAll(parsePage(cards(1500)).root, 'div > h2')).toHaveLength(1500);
  expect(() => parsePage(cards(6000))).toThrow('page-too-deep');
});
