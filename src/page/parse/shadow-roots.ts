import { groupBy } from '../../base/collections.js';
import { attribute, type ElementNode } from '../tree.js';

/**
 * Puts each declarative shadow root in place of its host's children, and those children into their slots.
 * Returns the host of each element that came out of a shadow root.
 */
export function flattenShadowRoots(templates: ReadonlyMap<ElementNode, ElementNode>): Map<ElementNode, ElementNode> {
  const hosts = new Map<ElementNode, ElementNode>();
  const filled = new Set<ElementNode>();
  // Outer roots come first, so an inner host receives slots that are already filled.
  for (const [template, content] of templates) {
    const host = template.parent;
    if (!host || filled.has(host) || !/^(open|closed)$/i.test(attribute(template, 'shadowrootmode') ?? '')) continue;
    filled.add(host);
    const light = host.children.filter((child) => child !== template);
    const assigned = groupBy(light, (child) => (child.isText ? '' : (attribute(child, 'slot') ?? '')));
    const pending = content.children.toReversed();
    for (let node = pending.pop(); node; node = pending.pop()) {
      if (node.isText) continue;
      hosts.set(node, host);
      const slot = node.tag === 'slot' ? (attribute(node, 'name') ?? '') : undefined;
      const filling = slot === undefined ? undefined : assigned.get(slot);
      if (slot !== undefined) assigned.delete(slot);
      if (filling) node.children = filling;
      else for (const child of node.children.toReversed()) pending.push(child);
    }
    host.children = content.children;
  }
  return hosts;
}
