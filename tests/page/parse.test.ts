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
  const property = fc.property(hostileMarkup, (html) => {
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
  'UTF-16BE without one': [Buffer.from('<p>abc', 'utf16le').swap16(), 'abc'],
  'UTF-8 with a broken byte': [bytes('<meta charset=utf-8>é', [0xff]), 'é\ufffd'],
  'a label that iconv lacks': [bytes('<meta charset=iso-8859-8-i>', [0xe0]), 'א'],
  'a label that browsers refuse': [bytes('<p>', EURO_IN_1252), '€', 'text/html; charset=iso-2022-kr'],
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
