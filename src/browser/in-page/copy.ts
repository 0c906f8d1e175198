import { formState, writeAttributes } from './attributes.js';
import { type Look, lookReader, type TagLists } from './look.js';
import { type Copier, drawnChildren, registry } from './registry.js';

/** An element as it was drawn at one moment. */
export interface Copy<Child = never> {
  /** The element's number in the registry. */
  id: number;
  tag: string;
  /** Left out for HTML. */
  namespace?: string;
  /** As they stand in a start tag. */
  attributes: string;
  record: string;
  /** What its links were relative to. The collector adds it. */
  base?: string;
  isShown: boolean;
  children: (Copy<Child> | string | Child)[];
  /** The top, left and height of each child element in turn, as they would be with nothing scrolled. */
  boxes: number[];
}

export function newCopier(): Copier {
  const note = (changes: MutationRecord[]): void => {
    for (const { target, type } of changes) {
      if (type === 'attributes') copier.restyled.set(target, true);
      for (let node: Node | null = target; node; ) {
        copier.copied.delete(node);
        node =
          (node as Element).assignedSlot ??
          node.parentNode ??
          (node.nodeType === 11 ? (node as ShadowRoot).host : null);
      }
    }
  };
  const [copied, restyled] = [new WeakMap(), new WeakMap()];
  const copier: Copier = { token: Math.random(), copied, restyled, observer: new MutationObserver(note), note };
  return copier;
}

/** The document as JSON. An element that has not changed since the call that gave `token` is only its id. */
export function copyDocument({ tags, token }: { tags: TagLists; token: number | undefined }): string {
  const WATCHED = { subtree: true, childList: true, characterData: true, attributes: true };
  const store = registry();
  if (!store.copier || store.copier.token !== token) {
    store.copier?.observer.disconnect();
    store.copier = newCopier();
    store.copier.observer.observe(document, WATCHED);
  }
  const { copied, restyled, observer, note } = store.copier;
  note(observer.takeRecords());
  const lookOf = lookReader(tags);

  const copy = (
    element: Element,
    parent: Look | undefined,
    scrolled: { top: number; left: number },
    isStale: boolean,
  ): Copy<number> | number => {
    const id = store.idOf(element);
    if (!isStale && copied.has(element)) return id;
    copied.set(element, true);
    const areStale = restyled.delete(element) || isStale;
    if (element.shadowRoot) observer.observe(element.shadowRoot, WATCHED);
    const look = lookOf(element, parent);
    const { localName: tag, namespaceURI } = element;
    const made: Copy<number> = {
      id,
      tag,
      namespace: namespaceURI?.endsWith('/xhtml') ? undefined : (namespaceURI ?? undefined),
      attributes: writeAttributes(element, tag === 'iframe' ? { srcdoc: null } : formState(element)),
      record: look.record,
      isShown: !look.removed && look.visibility === 'visible',
      children: [],
      boxes: [],
    };
    const mayScroll = element.firstElementChild || element.shadowRoot;
    const offset = mayScroll
      ? { top: scrolled.top + element.scrollTop, left: scrolled.left + element.scrollLeft }
      : scrolled;
    for (const node of drawnChildren(element)) {
      if (node.nodeType === node.TEXT_NODE) made.children.push(node.nodeValue ?? '');
      const child = node as Element;
      if (node.nodeType !== node.ELEMENT_NODE || child.matches('head, link, style, [data-ww-ignore]')) continue;
      const own = child.getBoundingClientRect();
      // An element with `display: contents` has no box of its own.
      const { top, left, height } = own.height ? own : (child.firstElementChild?.getBoundingClientRect() ?? own);
      made.boxes.push(Math.round(top + offset.top), Math.round(left + offset.left), Math.round(height));
      made.children.push(copy(child, look, offset, areStale));
    }
    return made;
  };
  const root = copy(document.documentElement, undefined, { top: 0, left: 0 }, false);
  // Some old libraries give every array a `toJSON`, which this passes over.
  return JSON.stringify(
    { token: store.copier.token, base: document.baseURI, root },
    function (this: Record<string, unknown>, key) {
      return this[key];
    },
  );
}

/** What stands in an element when the page is frozen. A copy whose `id` is -1 has left the page. */
export interface Restoring {
  holder: number;
  children: (Copy | string)[];
  /** Whether they come after the element's own children, and not in their place. */
  isAdded: boolean;
}

/** Gives the copies to the freezer. The page itself is left as it is. */
export function restoreRows({ json, token }: { json: string; token: number | undefined }): void {
  const store = registry();
  if (store.copier?.token !== token) return;
  // In a document without a window, no picture loads and no custom element comes to life.
  const inert = document.implementation.createHTMLDocument();
  const restored: NonNullable<typeof store.restored> = { holders: new Map(), copies: new WeakMap() };
  const build = (copy: Copy | string): Node => {
    if (typeof copy === 'string') return inert.createTextNode(copy);
    const tag = /^[a-z][\w.:-]*$/i.test(copy.tag) ? copy.tag : 'span';
    const element = copy.namespace ? inert.createElementNS(copy.namespace, tag) : inert.createElement(tag);
    for (const child of copy.children) element.appendChild(build(child));
    restored.copies.set(element, copy);
    return element;
  };
  for (const { holder, children, isAdded } of JSON.parse(json) as Restoring[]) {
    const element = store.elementOf(holder);
    if (!element) continue;
    const nodes = children.map(build);
    restored.holders.set(element, { children: isAdded ? [...drawnChildren(element), ...nodes] : nodes });
  }
  store.copier?.observer.disconnect();
  store.copier = undefined;
  store.restored = restored;
  // A list that changes after somebody has typed or clicked is another list.
  const pin = (): void => {
    for (const [element, kept] of restored.holders) kept.validFor ??= element.textContent;
  };
  for (const type of ['input', 'keydown', 'pointerdown']) addEventListener(type, pin, true);
}
