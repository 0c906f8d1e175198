import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { xpathOf } from '../../src/page/markup.js';
import { parsePage } from '../../src/page/parse/parse.js';
import { compileXPath } from '../../src/page/xpath/compile.js';
import { AXES } from '../../src/page/xpath/nodes.js';
import { HTML, RUNS } from '../page/xpath-sample.js';

const join = (...parts) =>
  fc
    .tuple(...parts.map((part) => (typeof part === 'string' ? fc.constant(part) : part)))
    .map((texts) => texts.join(''));
const among = (words) => fc.constantFrom(...words.split(' '));
const depth = { maxDepth: 3, depthIdentifier: 'xpath' };

const axis = fc.constantFrom(...Object.keys(AXES).filter((name) => name !== 'attribute'));
const attribute = among(`@id @CLASS @title @viewBox attribute::* @*[.='a'] @*[2]`);

// Chromium departs from the standard on `/` from an attribute and on the name of a text, so neither is asked.
const { anyPath } = fc.letrec((tie) => ({
  anyPath: fc.oneof(tie('nodes'), tie('nodes'), join(tie('nodes'), among('/ //'), attribute)),
  predicate: fc.oneof(depth, among('  [1] [2] [last()] [position()>1]'), join('[', tie('value'), ']')),
  step: fc.oneof(
    join(among('p b li * * DIV a text() node()'), tie('predicate'), tie('predicate')),
    join(axis, '::', among('* node() node() p b text()'), tie('predicate')),
    among('. ..'),
    join(attribute, '/', axis, among('::* ::*[1] ::text()')),
  ),
  nodes: fc.oneof(
    depth,
    join(among(' // // .// /*/'), tie('step')),
    { arbitrary: join(tie('nodes'), among('/ //'), tie('step')), weight: 3 },
    join('(', tie('nodes'), ' | ', tie('nodes'), ')', tie('predicate')),
    among('id("a") id(//li) id(//b)'),
  ),
  value: fc.oneof(
    depth,
    among(
      `. @id @title text() b 0 1 2 1.5 'a' "b" '' '2' position() last() true() false() name(@*) string() normalize-space() number()`,
    ),
    tie('anyPath'),
    join('(', tie('value'), ') ', among('or and = = != < <= > >= + - * div mod'), ' (', tie('value'), ')'),
    join(among('not boolean number floor ceiling round -'), '(', tie('value'), ')'),
    join(among('count sum string-length normalize-space'), '(', tie('nodes'), ')'),
    join(
      among('contains starts-with substring-before substring-after concat'),
      '(',
      tie('text'),
      ',',
      tie('text'),
      ')',
    ),
    join('substring(', tie('text'), ',', tie('value'), ',', tie('value'), ')=', tie('text')),
    join('translate(', tie('text'), ',"ab1","b2")=', tie('text')),
  ),
  text: among(`. @id @class b 'a' 'b' '' 2 name(*) local-name(self::*) true()`),
}));

/** Each selected node as its place in page order, with an attribute's name. */
function selectInBrowser(expressions) {
  const walker = document.createTreeWalker(document);
  const all = [document];
  while (walker.nextNode()) all.push(walker.currentNode);
  // The page tree keeps no comments, but they still part its texts.
  for (const node of all) if (node instanceof Comment) node.remove();
  const nodes = all.filter((node) => node.isConnected);
  const label = (node) =>
    node.ownerElement ? `${nodes.indexOf(node.ownerElement)}@${node.name}` : nodes.indexOf(node);
  const selected = expressions.map((expression) => {
    const result = document.evaluate(
      expression,
      document.querySelector('div'),
      null,
      XPathResult.ORDERED_NODE_SNAPSHOT_TYPE,
    );
    // After a union, Chromium may give a node twice.
    return [...new Set(Array.from({ length: result.snapshotLength }, (_, i) => label(result.snapshotItem(i))))].join();
  });
  return JSON.stringify(selected);
}

/** The order of an element's attributes is left to each implementation. */
const comparable = (labels) => (labels.includes('@') ? labels.split(',').sort().join() : labels);

const shortest = (differences) => differences.sort((a, b) => a.length - b.length).slice(0, 10);

async function compareOn(page, html, expressions) {
  await page.setContent(html);
  const expected = JSON.parse(await page.evaluate(selectInBrowser, expressions));
  const context = parsePage(html).elements.find(({ tag }) => tag === 'div');
  const differences = expressions.flatMap((expression, i) => {
    const found = compileXPath(expression)(context).map((node) =>
      node.element ? `${node.element.order}@${node.name}` : node.order,
    );
    return comparable(found.join()) === comparable(expected[i])
      ? []
      : `${expression} gives ${found}, not ${expected[i]}, on ${html}`;
  });
  return { expected, differences };
}

test('random expressions select what Chromium selects', async ({ page }) => {
  const ours = parsePage(HTML);
  const expressions = [...fc.sample(anyPath, { seed: 1, numRuns: RUNS }), ...ours.nodes.slice(1).map(xpathOf)];
  const { expected, differences } = await compareOn(page, HTML, expressions);
  expect(shortest(differences)).toEqual([]);
  expect(expected.filter(Boolean).length).toBeGreaterThan(RUNS / 4);
  expect(expected.slice(RUNS)).toEqual(ours.nodes.slice(1).map(({ order }) => String(order)));
});

const { markup } = fc.letrec((tie) => ({
  markup: fc.array(tie('node'), { maxLength: 4, depthIdentifier: 'markup' }).map((nodes) => nodes.join('')),
  node: fc.oneof(
    { maxDepth: 3, depthIdentifier: 'markup' },
    fc.constantFrom(
      'a',
      'b',
      ' 1 ',
      '2',
      '-.5',
      '\n',
      '&nbsp;',
      '😀',
      '<br>',
      '<!---->',
      '<script>1</script>',
      '<template><p>1</template>',
    ),
    {
      weight: 3,
      arbitrary: fc
        .tuple(among('p p b b li div a table td svg'), among('  id=a id=b class=x title=2 TITLE=a'), tie('markup'))
        .map(([tag, attributes, inner]) => `<${tag} ${attributes}>${inner}</${tag}>`),
    },
  ),
}));

test('random expressions select what Chromium selects on random pages', async ({ page }) => {
  const EACH = 150;
  const differences = [];
  for (const [seed, body] of fc.sample(markup, { seed: 1, numRuns: Math.ceil(RUNS / EACH) }).entries()) {
    const expressions = fc.sample(anyPath, { seed, numRuns: EACH });
    differences.push(...(await compareOn(page, `<div>${body}</div>${body}`, expressions)).differences);
  }
  expect(shortest(differences)).toEqual([]);
});
