import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { parseDocument } from 'yaml';
import { parsePage } from '../../src/page/parse/parse.js';
import { textOf } from '../../src/page/text.js';
import { deletePattern, movePattern } from '../../src/recorder/editing/edits.js';
import { isSameTemplate } from '../../src/recorder/editing/templates.js';
import { alignPages } from '../../src/recorder/view/align.js';
import { stringifyWrapper } from '../../src/wrapper/edit.js';

const WRAPPER = `version: 1
patterns:
  # Leads on.
  next: { attribute: href }
  product:
    many: true
    patterns:
      link: { attribute: href } # to the details
crawl:
  follow: { next: ., product.link: ../product }
`;

test('a pattern that is renamed or moved keeps its comments and its place in crawl.follow', () => {
  const document = parseDocument(WRAPPER);
  movePattern(document, 'product', '', 'boot');
  movePattern(document, 'next', 'boot');
  expect(stringifyWrapper(document)).toBe(`version: 1
patterns:
  boot:
    many: true
    patterns:
      link: { attribute: href } # to the details
      # Leads on.
      next: { attribute: href }
crawl:
  follow: { boot.next: ., boot.link: ../product }
`);
});

test('a deleted pattern is no longer followed', () => {
  const document = parseDocument(WRAPPER);
  deletePattern(document, 'product');
  expect(document.toJS()).toEqual({
    version: 1,
    patterns: { next: { attribute: 'href' } },
    crawl: { follow: { next: '.' } },
  });
});

test('served elements are found again after a script adds, removes and restyles their siblings', () => {
  const fates = fc.array(fc.constantFrom('kept', 'restyled', 'added', 'removed'), { maxLength: 30 });
  const property = fc.property(fates, (items) => {
    const list = (without: string, mark: string) =>
      items.map((fate, i) => (fate === without ? '' : `<li class="${fate === 'restyled' ? mark : fate}">${i}</li>`));
    const served = parsePage(`<ul>${list('added', 'before').join('')}</ul>`);
    const twins = alignPages(served, parsePage(`<div>Cookies</div><ul>${list('removed', 'after').join('')}</ul>`));
    const staying = served.elements.filter((one) => one.tag === 'li' && items[Number(textOf(one))] !== 'removed');
    expect(staying.map((one) => textOf(twins.get(one)!))).toEqual(staying.map((one) => textOf(one)));
  });
  fc.assert(property, { seed: 6, numRuns: 200 });
});

test("templates are told apart by their own content, however large the site's frame is", () => {
  const menu = Array.from({ length: 30 }, (_, i) => `<div class="m${'abcdef'[i % 6]}"><a>Shelf ${i}</a></div>`).join(
    '',
  );
  const page = (body: string) => parsePage(`${menu}<main>${body}</main>`);
  const list = (...names: string[]) =>
    page(
      `<h1>Boots</h1><ul>${names.map((name) => `<li><a>${name}</a><b class="price">${name.length} €</b></li>`).join('')}</ul>`,
    );
  const boot = (name: string, more = '') =>
    page(
      `<h1>${name}</h1><div class="in-${name}"><p>About ${name}</p><b class="price">${name.length} €</b></div>${more}`,
    );
  expect(isSameTemplate(list('Fell', 'Moorland'), list('Tor'))).toBe(true);
  expect(isSameTemplate(boot('Fell'), boot('Tor', '<ol><li><q>Dry</q><time>May</time></li></ol>'))).toBe(true);
  expect(isSameTemplate(list('Fell', 'Moorland'), boot('Fell'))).toBe(false);
});
