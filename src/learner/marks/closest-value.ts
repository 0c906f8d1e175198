import { distinct, maxBy } from '../../base/collections.js';
import { quote } from '../../base/wording.js';
import { readSpan } from '../../filter/candidates.js';
import { jsonOf } from '../../page/json/embedded.js';
import { describeNode, lineOf } from '../../page/markup.js';
import { MOST_NODES_HELD } from '../../page/meaning/neighbours.js';
import { spanOf } from '../../page/span.js';
import type { Page } from '../../page/tree.js';
import { isHidden } from '../../page/visibility.js';
import type { Pattern } from '../../wrapper/patterns.js';

const LEAST_LIKENESS = 0.3;

const pairsIn = (text: string): Set<string> =>
  new Set([...text.toLowerCase()].map((letter, i, all) => letter + (all[i + 1] ?? '')));

/** The Dice coefficient. */
function likenessOf(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  return (2 * [...a].filter((pair) => b.has(pair)).length) / (a.size + b.size);
}

/** The next step for an example that is not on its page: the likest value that is, or else general advice. */
export function closestValue(page: Page, pattern: Pattern, value: string): string {
  const wanted = pairsIn(value);
  const near = distinct([page, jsonOf(page)])
    .flatMap(({ nodes }) => nodes)
    // A text is named rather than the elements that it fills.
    .sort((a, b) => Number(b.isText) - Number(a.isText))
    .flatMap((node) => {
      const isLeaf = pattern.attribute ? !node.isText : node.last - node.order < MOST_NODES_HELD && !isHidden(node);
      const text = isLeaf ? readSpan(spanOf(node), { ...pattern, isRecord: false }) : '';
      return text && text.length <= value.length * 3 + 20
        ? { node, text, likeness: likenessOf(pairsIn(text), wanted) }
        : [];
    });
  const best = maxBy(near, ({ likeness }) => likeness);
  if (best && best.likeness >= LEAST_LIKENESS)
    return `Closest: ${quote(best.text)} in ${describeNode(best.node)}, line ${lineOf(best.node)}.`;
  const advice = 'Copy the value as the page shows it.';
  return page.rendered ? advice : `${advice} If a script draws it, set "render: true" and take the snapshot again.`;
}
