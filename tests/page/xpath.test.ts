import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { UsageError } from '../../src/base/problem.js';
import { parsePage } from '../../src/page/parse/parse.js';
import { compileXPath } from '../../src/page/xpath/compile.js';
import { HTML, RUNS } from './xpath-sample.js';

test('operators bind by rank, and their names are element names elsewhere', () => {
  const { root } = parsePage('<div lang=en-GB><mod>6</mod></div>');
  for (const condition of [
    'mod mod 4 = 2',
    '1 + 2 * 3 = 7',
    '* * * = 36',
    '8 - 2 - 1 = 5',
    '1 or 0 and 0',
    '--1',
    'lang("EN")',
  ]) {
    expect(compileXPath(`//div[${condition}]`)(root), condition).toHaveLength(1);
  }
});

test('an attribute comes with its element, and those of freezing are not seen', () => {
  const { root, elements } = parsePage('<a href=b data-ww=w:700>');
  expect(compileXPath('//a/@*')(root)).toEqual([{ element: elements.at(-1), name: 'href', value: 'b' }]);
});

test('a fault is named with its place and a way out', () => {
  const faults = {
    '//a[@b': 'Expected "]" but found the end, at character 7.',
    '//a[contain(., "b")]': 'at character 5.\nDid you mean "contains"?',
    'sibling::a': '"sibling" is not an axis',
    '//a[contains(.)]': 'contains() does not take 1 argument',
    'count(//a)': 'Nodes are needed but this gives a number',
    '//svg:a': 'Prefixes are not supported',
    '//a[.="b]': 'Close the quotes',
    '': 'Expected a name but found the end',
    [`${'('.repeat(500)}a${')'.repeat(500)}`]: 'nests more than 64 deep',
    [`a[${'1+'.repeat(50_000)}1]`]: 'more than 2000 parts',
  };
  for (const [expression, message] of Object.entries(faults)) expect(() => compileXPath(expression)).toThrow(message);
});

test('any run of tokens is refused as bad usage, or runs', () => {
  const { root } = parsePage(HTML);
  const unit = fc.constantFrom(
    ...`/ // p * @ . .. :: [ ] ( ) , | - = < 1 .5 'a' " $ : or div text node id count last child constructor`.split(
      ' ',
    ),
    ' ',
  );
  const property = fc.property(fc.string({ unit, maxLength: 8 }), (expression) => {
    try {
      return compileXPath(expression)(root).every((node) => (node.element ?? node).page === root.page);
    } catch (error) {
      return error instanceof UsageError;
    }
  });
  fc.assert(property, { seed: 1, numRuns: RUNS });
});

test('wide and deep pages take linear work and no recursion', () => {
  const wide = parsePage('<dt>a<dd>b'.repeat(50_000)).root;
  for (const path of ['//dt/following-sibling::dd[1]', '//dt/following::dd', '//dd/preceding::dt']) {
    expect(compileXPath(path)(wide).length).toBe(50_000);
  }
  expect(compileXPath('//span//span/ancestor::span')(parsePage('<span>'.repeat(9000)).root).length).toBe(8999);
});
