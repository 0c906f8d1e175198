import { expect, test } from '@playwright/test';
import { compileCoreXPath } from '../../src/filter/core-xpath.js';
import { xpathOf } from '../../src/page/markup.js';
import { parsePage } from '../../src/page/parse/parse.js';
import { spanOf } from '../../src/page/span.js';
import { randomPage } from '../learner/random-page.js';
import { learnFrom } from '../learner/support.js';

test('each learned XPath selects the same nodes in Chromium as in our tree', async ({ page }) => {
  for (let seed = 0; seed < 15; seed++) {
    const { html, patterns } = randomPage(seed);
    const voters = Object.values(learnFrom(html, patterns).learned.patterns).flatMap(({ filters }) =>
      filters.flatMap(({ voters }) => voters),
    );
    const root = spanOf(parsePage(html).root);
    const ours = voters.flatMap((voter) =>
      'path' in voter ? [{ path: voter.path, nodes: compileCoreXPath(voter.path)(root).map(xpathOf) }] : [],
    );
    await page.setContent(html);
    const differing = await page.evaluate((selections) => {
      const select = (path: string) => {
        const result = document.evaluate(path, document, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
        return Array.from({ length: result.snapshotLength }, (_, i) => result.snapshotItem(i)).filter(
          (node) => node !== document.doctype,
        );
      };
      return selections.filter(({ path, nodes }) => {
        const theirs = select(path);
        return theirs.length !== nodes.length || nodes.some((node, i) => select(node)[0] !== theirs[i]);
      });
    }, ours);
    expect(ours.length).toBeGreaterThan(0);
    expect(differing).toEqual([]);
  }
});
