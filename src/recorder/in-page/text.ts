import { drawnChildren } from '../../browser/in-page/registry.js';

/** Where a text stands in an element, white space aside. Nothing if it is all of the element's text, or not in it. */
export function rangeOfText(element: Element, text: string): Range | undefined {
  const nodes: Node[] = [];
  const collect = (node: Node): void => {
    if (node instanceof Element) drawnChildren(node).forEach(collect);
    else if (node.nodeType === Node.TEXT_NODE) nodes.push(node);
  };
  collect(element);
  const places = nodes.flatMap((node) => [...(node.nodeValue ?? '').matchAll(/\S/g)].map((one) => ({ node, one })));
  const wanted = text.replace(/\s/g, '');
  const start = places
    .map(({ one }) => one[0])
    .join('')
    .indexOf(wanted);
  const [first, last] = [places[start], places[start + wanted.length - 1]];
  if (!first || !last || wanted.length === places.length) return undefined;
  const range = new Range();
  range.setStart(first.node, first.one.index);
  range.setEnd(last.node, last.one.index + 1);
  return range;
}

function shadowRootsAround(element: Element): ShadowRoot[] {
  const root = element.getRootNode();
  return root instanceof ShadowRoot ? [root, ...shadowRootsAround(root.host)] : [];
}

/** The text between two points of the window. The browser's own selection cannot start in a link or a button. */
export function rangeBetween(start: Element, points: readonly PointerEvent[]): Range | undefined {
  const shadowRoots = shadowRootsAround(start);
  const [from, to] = points.map(({ clientX, clientY }) =>
    document.caretPositionFromPoint(clientX, clientY, { shadowRoots }),
  );
  if (from?.offsetNode.nodeType !== Node.TEXT_NODE || to?.offsetNode.nodeType !== Node.TEXT_NODE) return undefined;
  const range = new Range();
  range.setStart(from.offsetNode, from.offset);
  range.setEnd(to.offsetNode, to.offset);
  // An end before the start collapses the range there.
  if (range.collapsed) range.setEnd(from.offsetNode, from.offset);
  return range.toString().trim() ? range : undefined;
}

/** What is seen at a point: the text or picture there, even under a clear layer such as a link stretched over a card. */
export function elementSeenAt(x: number, y: number, root: Document | ShadowRoot = document): Element | undefined {
  const holds = ({ left, right, top, bottom }: DOMRect): boolean => left <= x && x <= right && top <= y && y <= bottom;
  const showsText = (node: Node): boolean => {
    const range = new Range();
    range.selectNode(node);
    return (
      node.nodeType === Node.TEXT_NODE && Boolean(node.nodeValue?.trim()) && [...range.getClientRects()].some(holds)
    );
  };
  const isPainted = (element: Element): boolean => getComputedStyle(element).backgroundColor !== 'rgba(0, 0, 0, 0)';
  const isContent = (element: Element): boolean => element.matches('img') || [...element.childNodes].some(showsText);
  const stack = root.elementsFromPoint(x, y).filter((element) => element.getRootNode() === root);
  const first = stack.find((element) => isContent(element) || isPainted(element));
  const seen = first && isContent(first) ? first : stack[0];
  return (seen?.shadowRoot && !isContent(seen) && elementSeenAt(x, y, seen.shadowRoot)) || seen;
}

export const TEXT_HELPERS = [rangeOfText, shadowRootsAround, rangeBetween, elementSeenAt];
