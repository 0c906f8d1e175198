import { distinct } from '../base/collections.js';
import { oneLine } from '../base/wording.js';
import { answerFormsIn, fetchedFrom, sourceOf } from '../page/json/fetched.js';
import { keyPathOf } from '../page/json/nodes.js';
import type { Page, PageNode } from '../page/tree.js';
import { allMatches, compileWrapper, type LearnedWrapper, type Match } from '../wrapper/match.js';
import { isGroup } from '../wrapper/patterns.js';

/** The forms of the addresses whose answers give a wrapper some value on these pages. */
export function answersUsed(wrapper: LearnedWrapper, pages: Iterable<Page>): string[] | undefined {
  const fetching = [...pages].filter(({ html }) => answerFormsIn(html).length);
  if (!fetching.length) return undefined;
  const match = compileWrapper(wrapper);
  const found = fetching.flatMap((page) => [...allMatches(match(page))].flatMap(({ found }) => found));
  const forms = distinct(found.flatMap(({ first }) => fetchedFrom(first) ?? [])).sort();
  return forms.length ? forms : undefined;
}

function placeOf(node: PageNode, page: Page): string {
  const [form, path] = [fetchedFrom(node), oneLine(keyPathOf(node))];
  if (form)
    return `the JSON that the page fetches from ${form}, at ${path.slice(oneLine(sourceOf(node) ?? '').length).replace(/^\./, '')}`;
  return `${page.isJson ? 'the JSON' : 'the JSON of a script'}, at ${path}`;
}

/** A sentence for each pattern at the top that is read from JSON. */
export function describeSources(matches: readonly Match[], page: Page): string[] {
  return matches.flatMap(({ pattern, found: [one] }) => {
    if (one && isGroup(pattern)) return describeSources(one.children, page);
    return one?.first.page.isJson ? `${pattern.path} is in ${placeOf(one.first, page)}` : [];
  });
}
