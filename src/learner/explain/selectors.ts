import { minBy } from '../../base/collections.js';
import { stepOf } from '../../filter/core-xpath.js';
import { selectAll } from '../../page/css.js';
import { perNode } from '../../page/derived.js';
import { isGenerated, isState } from '../../page/meaning/names.js';
import { attribute, childElements, classesOf, type ElementNode, elementOf, type PageNode } from '../../page/tree.js';

const isReadable = (name: string): boolean => /^[a-z][\w-]{0,40}$/i.test(name) && !isGenerated(name) && !isState(name);

/** The ways to name an element by itself, the most telling first. */
export function namesOf(element: ElementNode): string[] {
  const tag = stepOf(element);
  const id = attribute(element, 'id') ?? '';
  const classes = classesOf(element).filter(isReadable).slice(0, 4);
  return [...(isReadable(id) ? [`#${id}`] : []), ...classes.map((name) => `${tag === '*' ? '' : tag}.${name}`), tag];
}

function numbered(element: ElementNode, name: string): string {
  return `${name}:nth-child(${childElements(element.parent ?? element).indexOf(element) + 1})`;
}

/**
 * A short CSS selector that matches this element alone on its page (for a text, its parent). It only has to point at
 * an example on a snapshot that never changes, so it is chosen to be read, not to last.
 */
export function shortSelector(node: PageNode): string {
  return selectorOf(elementOf(node));
}

const selectorOf = perNode((target: ElementNode): string => {
  const matchesOf = (selector: string): number => selectAll(target.page.root, selector).length;
  const exactSteps: string[] = [];
  let [selector, matches, isChild] = ['', Number.POSITIVE_INFINITY, false];
  for (let element = target; element.parent && matches > 1; element = element.parent) {
    const names = namesOf(element);
    const extended = (name: string): string[] =>
      selector ? [`${name} ${selector}`, ...(isChild ? [`${name} > ${selector}`] : [])] : [name];
    const counted = (selectors: string[]): { selector: string; matches: number }[] =>
      selectors.map((selector) => ({ selector, matches: matchesOf(selector) }));
    const plain = minBy(counted(names.flatMap(extended)), (option) => option.matches);
    const isOneOfSeveral = plain && selectAll(element.parent, plain.selector).length > 1;
    const place = numbered(element, names.find((name) => name.includes('.')) ?? stepOf(element));
    const best = minBy(
      [...(plain ? [plain] : []), ...(isOneOfSeveral ? counted(extended(place)) : [])],
      (option) => option.matches,
    );
    isChild = best !== undefined && best.matches < matches;
    if (best && isChild) ({ selector, matches } = best);
    exactSteps.unshift(element.parent.parent ? numbered(element, stepOf(element)) : ':root');
  }
  return matches === 1 ? selector : exactSteps.join(' > ');
});
