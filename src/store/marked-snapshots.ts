import { join } from 'node:path';
import { at, getOrAdd } from '../base/collections.js';
import type { KeyPath } from '../base/schema-problems.js';
import type { Snapshots } from '../learner/marks/locate.js';
import { selectAll } from '../page/css.js';
import { jsonOf } from '../page/json/embedded.js';
import { namesJson } from '../page/json/nodes.js';
import type { Page, PageNode } from '../page/tree.js';
import { compileXPath } from '../page/xpath/compile.js';
import { bareXPath, parseLocator, selectorKind } from '../wrapper/access/locator.js';
import { snapshotName } from '../wrapper/fingerprint.js';
import { allPatterns } from '../wrapper/patterns.js';
import { readPageFile } from './page-files.js';
import { atKey, snapshotNames, type WrapperFolder } from './wrapper-folder.js';

export function readSnapshotPages(folder: string): Map<string, Page> {
  return new Map(snapshotNames(folder).map((name) => [name, readPageFile(join(folder, name))]));
}

function selectorsOf(
  { definition }: WrapperFolder,
  names: readonly string[],
): { name: string; selector: string; keyPath: KeyPath }[] {
  return allPatterns(definition).flatMap((pattern) =>
    (['examples', 'negatives'] as const).flatMap((list) =>
      (pattern.definition[list] ?? []).flatMap(({ page, select = [] }, index) => {
        const name = snapshotName(page, names);
        return name
          ? [select]
              .flat()
              .map((selector, i) => ({ name, selector, keyPath: [...pattern.keyPath, list, index, 'select', i] }))
          : [];
      }),
    ),
  );
}

function selectWithoutBrowser(page: Page, selector: string): PageNode[] {
  const seen = selectOn(page, selector);
  return !seen.length && namesJson(selector) ? selectOn(jsonOf(page), selector) : seen;
}

function selectOn(page: Page, selector: string): PageNode[] {
  if (selectorKind(selector) === 'css') return selectAll(page.root, selector);
  return compileXPath(bareXPath(selector))(page.root).map((result) => ('element' in result ? result.element : result));
}

/** A wrapper's snapshots with every selector of its examples resolved. Only a Playwright locator starts a browser. */
export async function resolveSnapshots(
  wrapper: WrapperFolder,
  pages: ReadonlyMap<string, Page> = readSnapshotPages(wrapper.folder),
): Promise<Snapshots> {
  const selected = new Map<string, PageNode[]>();
  const locators = new Map<string, string[]>();
  for (const { name, selector, keyPath } of selectorsOf(wrapper, [...pages.keys()])) {
    atKey(wrapper, keyPath, () => {
      if (selectorKind(selector) !== 'locator')
        selected.set(`${name} ${selector}`, selectWithoutBrowser(pages.get(name) as Page, selector));
      else if (parseLocator(selector)) getOrAdd(locators, name, () => []).push(selector);
    });
  }
  for (const [name, selectors] of locators) {
    const page = pages.get(name) as Page;
    const { resolveSelectors } = await import('../browser/snapshot/resolve-selectors.js');
    const matches = await resolveSelectors(page.html, selectors);
    for (const [index, selector] of selectors.entries())
      selected.set(
        `${name} ${selector}`,
        at(matches, index).map((element) => at(page.elements, element)),
      );
  }
  return { pages, select: (name, selector) => selected.get(`${name} ${selector}`) ?? [] };
}
