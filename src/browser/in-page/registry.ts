export interface Copier {
  /** Tells this document from the next. */
  token: number;
  /** The elements whose latest copy still holds. */
  copied: WeakMap<Node, true>;
  /** Those whose attributes have changed, and with them perhaps the look of all that is inside. */
  restyled: WeakMap<Node, true>;
  observer: MutationObserver;
  note(changes: MutationRecord[]): void;
}

/** What we keep in a document between calls. It lives beside the DOM, so the page's data never shows it. */
interface Registry {
  /** A number that stays with the element for the life of the document. */
  idOf(element: Element): number;
  elementOf(id: number): Element | undefined;
  /** What happened on the way to the document, as src/page/trace.ts reads it. */
  trace?: string;
  /** Set while rows are being collected. */
  copier?: Copier;
  /** Set once rows have been collected. */
  restored?: {
    /** The children that a list's element is frozen with, unless it no longer has the text `validFor`. */
    holders: Map<Element, { children: Node[]; validFor?: string | null }>;
    /** For each element among them that is a copy. */
    copies: WeakMap<Element, { id: number; attributes: string; record: string }>;
  };
  /** Set when the document is a replayed snapshot. */
  replay?: {
    url: string | undefined;
    /** What the snapshot says of each element, which holds for as long as the browser shows it as it did at first. */
    records: WeakMap<Element, { record: string; shownAs: string }>;
  };
}

export function registry(): Registry {
  const key = Symbol.for('wrapwright.registry');
  // `setContent` keeps the document and replaces its root.
  const holder = (document.documentElement ?? document) as unknown as Record<symbol, Registry | undefined>;
  const known = holder[key];
  if (known) return known;
  const ids = new WeakMap<Element, number>();
  const elements: WeakRef<Element>[] = [];
  holder[key] = {
    idOf(element): number {
      const id = ids.get(element) ?? elements.push(new WeakRef(element)) - 1;
      ids.set(element, id);
      return id;
    },
    elementOf: (id) => elements[id]?.deref(),
  };
  return holder[key];
}

/** The children as they are drawn: a shadow root in place of its host's own, and in a slot what fills it. */
export function drawnChildren(element: Element): Node[] {
  const children = element.localName === 'slot' ? ((element as HTMLSlotElement).assignedNodes?.() ?? []) : [];
  if (children.length) return children;
  for (let child = (element.shadowRoot ?? element).firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

/** Makes `token` stand in the attribute `name` of exactly the elements with these ids. */
export function markElements({ name, token, ids }: { name: string; token: string; ids: number[] }): void {
  const { elementOf } = registry();
  const wanted = new Set(ids.map(elementOf));
  const tokensOf = (element: Element): string[] => element.getAttribute(name)?.split(' ') ?? [];
  const visit = (root: Document | ShadowRoot): void => {
    for (const element of root.querySelectorAll('*')) {
      if (element.shadowRoot) visit(element.shadowRoot);
      const tokens = tokensOf(element);
      if (tokens.includes(token) === wanted.has(element)) continue;
      const next = wanted.has(element) ? [...tokens, token] : tokens.filter((other) => other !== token);
      if (next.length) element.setAttribute(name, next.join(' '));
      else element.removeAttribute(name);
    }
  };
  visit(document);
}
