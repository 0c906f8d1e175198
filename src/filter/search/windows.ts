import { joined } from '../../base/collections.js';
import { interned } from '../../page/markup-names.js';
import type { Page } from '../../page/tree.js';
import { isFullPath, nodesFor, type Window } from '../core-xpath.js';
import { type DecisionTree, MISSING, OTHER } from '../decision-tree.js';
import type { Rule } from '../filter.js';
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

/**
 * A branch needs both its own test and its subtree, so the windows of either will do. The pages of a site are alike, so
 * the two are compared again only when the narrower has grown.
 */
function narrower(own: FindWindows | undefined, below: FindWindows | undefined): FindWindows | undefined {
  if (!own || !below) return own ?? below;
  let [preferred, other, mostNodes] = [own, below, FEW_NODES];
  return (page) => {
    const windows = preferred(page);
    if (nodesIn(windows) <= mostNodes) return windows;
    const rival = other(page);
    mostNodes = Math.max(2 * Math.min(nodesIn(windows), nodesIn(rival)), FEW_NODES);
    if (nodesIn(windows) <= nodesIn(rival)) return windows;
    [preferred, other] = [other, preferred];
    return rival;
  };
}

/** The stretches of a page outside which the tree accepts nothing, if its tests allow that to be said. */
function treeWindows(tree: DecisionTree): FindWindows | undefined {
  if (tree === true) return undefined;
  const [feature = '', branches = {}] = Object.entries(tree)[0] ?? [];
  const finders: FindWindows[] = [];
  for (const [value, subtree] of Object.entries<DecisionTree>(branches)) {
    if (subtree === false) continue;
    const own = value === MISSING || value === OTHER ? undefined : featureWindows(feature, value);
    const find = narrower(own, treeWindows(subtree));
    if (!find) return undefined;
    finders.push(find);
  }
  return (page) => merged(joined(finders.map((find) => find(page))));
}

/** Where on a page a rule need look. Nothing stands for all that its path names. */
export function compileWindows({ path, tree }: Rule): (page: Page) => readonly Window[] | undefined {
  const find = isFullPath(path) ? undefined : treeWindows(tree);
  const step = interned(path.slice(path.lastIndexOf('/') + 1));
  return (page) => (find && nodesFor(step, page).length > FEW_NODES ? find(page) : undefined);
}
