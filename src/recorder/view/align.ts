import { diffArrays } from 'diff';
import { at } from '../../base/collections.js';
import { attribute, childElements, type ElementNode, type Page, rawText } from '../../page/tree.js';
import { textKey } from '../../text/spaces.js';

/** Two lists of children that differ by more than this are compared by a coarser key. */
const MOST_EDITS = 300;

type Key = (element: ElementNode) => string;
type Twins = [ElementNode, ElementNode];

const kindOf: Key = (element) => `${element.tag} ${attribute(element, 'id')} ${attribute(element, 'class')}`;

/** From the surest to the loosest. Each pairs what the one before left over. */
const KEYS: Key[] = [(element) => `${element.tag} ${textKey(rawText(element))}`, kindOf, ({ tag }) => tag];

const zip = (left: ElementNode[], right: ElementNode[]): Twins[] => left.map((one, index) => [one, at(right, index)]);

function pairUp(left: ElementNode[], right: ElementNode[], [key, ...looser]: Key[]): Twins[] {
  if (!key || !left.length || !right.length) return [];
  const changes = diffArrays(left.map(key), right.map(key), { maxEditLength: MOST_EDITS }) ?? [];
  const parts: Twins[][] = [];
  let [i, j, gapI, gapJ] = [0, 0, 0, 0];
  for (const { added, removed, count } of changes) {
    if (!added && !removed) {
      parts.push(pairUp(left.slice(gapI, i), right.slice(gapJ, j), looser));
      parts.push(zip(left.slice(i, i + count), right.slice(j, j + count)));
      [gapI, gapJ] = [i + count, j + count];
    }
    if (!added) i += count;
    if (!removed) j += count;
  }
  return [...parts.flat(), ...pairUp(left.slice(gapI), right.slice(gapJ), looser)];
}

/** For each element of the page as it was served, the one that it has become in the browser, if it is still there. */
export function alignPages(served: Page, drawn: Page): Map<ElementNode, ElementNode> {
  const twins = new Map([[served.root, drawn.root]]);
  for (const [ours, theirs] of twins) {
    const [left, right] = [childElements(ours), childElements(theirs)];
    const isSame = left.length === right.length && zip(left, right).every(([a, b]) => kindOf(a) === kindOf(b));
    for (const [a, b] of isSame ? zip(left, right) : pairUp(left, right, KEYS)) twins.set(a, b);
  }
  return twins;
}
