import { truncateSync } from 'node:fs';
import { join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { expect, test } from '@playwright/test';
import { MOST_PAGE_BYTES } from '../../src/base/limits.js';
import { expandInputs } from '../../src/inputs/sources.js';
import { readPageFile } from '../../src/store/page-files.js';
import { folderWith } from '../support/cli.js';

const read = (content) => readPageFile(join(folderWith({ 'page.html': content }), 'page.html'));

test('a folder gives its pages in natural order, and everything else stays as typed', () => {
  const names = ['p10.html', 'p2.HTM', 'deep/p1.html.gz', 'p2.expected.json', '.git/a.html', '._p2.html'];
  const folder = `./${relative('.', folderWith(Object.fromEntries(names.map((name) => [name, '<p>']))))}`;
  const others = ['HTTPS://shop.example', '-', './missing.html', './missing.html'];
  expect(expandInputs([`${folder}/`, ...others])).toEqual([
    `${folder}/deep/p1.html.gz`,
    `${folder}/p2.HTM`,
    `${folder}/p10.html`,
    ...others,
  ]);
  expect(() => expandInputs(['-', '-'])).toThrow('stdin-twice');
});

test('pages are read in any encoding, compressed or not, by path or file URL', () => {
  const html = '<p>Café';
  const utf16 = Buffer.from(`\ufeff${html}`, 'utf16le');
  const forms = [
    html,
    `\ufeff${html}`,
    gzipSync(html),
    Buffer.from(html, 'latin1'),
    utf16,
    Buffer.from(utf16).swap16(),
  ];
  for (const form of forms) expect(read(form).html).toBe(html);
  expect(() => read(utf16.subarray(2))).toThrow('UTF-16 without a byte order mark');
  expect(readPageFile(pathToFileURL(join(folderWith({ 'a b.html': html }), 'a b.html')).href).html).toBe(html);
});

test('a page may start with stray text', () => {
  for (const start of ['Warning: headers already sent\n', '[an error occurred]', '{{ title }}', '\0\0', '\x1a']) {
    expect(read(`${start}<p>${'word '.repeat(20)}`).html).toContain('<p>');
  }
});

test('what is not HTML is named', () => {
  const kinds = {
    'a PDF document': '%PDF-1.7 <</Type>>',
    'an image': Buffer.from('89504e470d0a1a0a', 'hex'),
    'an MHTML archive': 'From: <Saved by Blink>',
    'binary data': Buffer.from(Array.from({ length: 256 }, (_, byte) => byte)),
    'text without any markup': 'name,price\nboot,12',
    empty: '',
  };
  for (const [kind, content] of Object.entries(kinds)) {
    expect(() => read(content)).toThrow(`not-html\nThis is not an HTML page: it is ${kind}.`);
  }
});

test('a file past the limit is refused, compressed or not, and so is a damaged one', () => {
  const huge = join(folderWith({ 'huge.html': '<p>' }), 'huge.html');
  truncateSync(huge, MOST_PAGE_BYTES + 1);
  expect(() => readPageFile(huge)).toThrow('limit of 50 MB');
  expect(() => read(Buffer.concat(Array(500).fill(gzipSync(Buffer.alloc(2_000_000)))))).toThrow('limit of 50 MB');
  expect(() => read(gzipSync('<p>page').subarray(0, 15))).toThrow('damaged or cut short');
});

test('a missing input says what to do', () => {
  expect(() => readPageFile('shop.example/list')).toThrow('start it with https://');
  expect(() => readPageFile('list.html')).toThrow('Check the path');
  expect(() => readPageFile(expandInputs([folderWith({ 'notes.txt': '' })])[0])).toThrow('holds no pages');
});

test('a folder gives the pages that a mirror named after their addresses', () => {
  const page = '<!-- saved -->\n<!DOCTYPE html><p>a';
  const pages = { about: page, 'index.html?page=2': '<p>a', 'item.php?id=2.js': page, 'list.aspx.gz': gzipSync(page) };
  const others = { 'about.html~': page, LICENSE: 'Free', 'feed.xml': '<?xml version="1.0"?><rss>', 'mail.tpl': page };
  const folder = folderWith({ ...pages, ...others });
  expect(expandInputs([folder])).toEqual(Object.keys(pages).map((name) => join(folder, name)));
});
