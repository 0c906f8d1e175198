import { joined } from '../../base/collections.js';
import type { Window } from '../core-xpath.js';
import { type DecisionTree, MISSING, OTHER } from '../decision-tree.js';
import { type FindWindows, featureWindows } from './feature-windows.js';

// Most trees accept a node only near some name or text. Finding those first spares the rest of the page the tree.

/** Trying the tree on so few nodes is quicker than narrowing them further. */
const FEW_NODES = 30;

export function merged(windows: Window[]): Window[] {
  const result: Window[] = [];
  for (const { from, to } of windows.sort((a, b) => a.from - b.from)) {
    const last = result.at(-1);
    if (last && from <= last.to) last.to = Math.max(last.to, to);
    else result.push({ from, to });
  }
  return result;
}

const nodesIn = (windows: readonly Window[]): number => windows.reduce((all, { from, to }) => all + to - from + 1, 0);

/** A branch needs both its own test and its subtree, so the windows of either will do. */
function narrower(own: FindWindows | undefined, below: FindWindows | undefined): FindWindows | undefined {
  if (!own || !below) return own ?? below;
  return (page) => {
    const first = own(page);
    if (nodesIn(first) <= FEW_NODES) return first;
    const second = below(page);
    return nodesIn(second) < nodesIn(first) ? second : first;
  };
}

/** The stretches of a page outside which the tree accepts nothing, if its tests allow that to be said. */
export function compileWindows(tree: DecisionTree): FindWindows | undefined {
  if (tree === true) return undefined;
  const [feature = '', branches = {}] = Object.entries(tree)[0] ?? [];
  const finders: FindWindows[] = [];
  for (const [value, subtree] of Object.entries<DecisionTree>(branches)) {
    if (subtree === false) continue;
    const own = value === MISSING || value === OTHER ? undefined : featureWindows(feature, value);
    const find = narrower(own, compileWindows(subtree));
    if (!find) return undefined;
    finders.push(find);
  }
  return (page) => merged(joined(finders.map((find) => find(page))));
}
