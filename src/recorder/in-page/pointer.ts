import { registry } from '../../browser/in-page/registry.js';
import type { PageMessage } from '../messages.js';
import { keyName } from './keys.js';
import { createOverlay, type LayerName, type Outline, type Overlay } from './overlay.js';
import { elementSeenAt, rangeBetween } from './text.js';

interface Setup {
  /** The name of the function that carries messages to the recorder. */
  binding: string;
  css: string;
}

/** What the recorder asks of a frame. */
export interface Order {
  isMarking?: boolean;
  /** As JSON, because one string crosses fastest. */
  draw?: [layer: LayerName, outlines: string];
  scrollTo?: number;
  /** An element whose layer of the page is to get out of the way. */
  hide?: number;
}

/** Listens to the mouse and keys of one frame. While marking, the page's own listeners and links hear nothing. */
export function listen({ binding, css }: Setup): (order: Order) => void {
  const CHANGE_MS = 400;
  const DRAG_PIXELS = 6;
  const TEXT_SAMPLE = 200;
  const LONGEST_SELECTION = 10_000;
  const SILENCED = `auxclick click dblclick dragstart mouseenter mousemove mouseover mouseup pointerenter
    pointerover selectstart`;
  let isMarking = false;
  let overlay: Overlay | undefined;
  let pointed: Element | undefined;
  let press: { event: PointerEvent; element: Element; range?: Range | undefined } | undefined;
  let hidden: Animation[] = [];
  let isChangeDue = false;

  const send = (message: PageMessage): void => {
    (window as unknown as Record<string, (message: PageMessage) => void>)[binding]?.(message);
  };
  const idOf = (element: Element): number => registry().idOf(element);
  const silence = (event: Event): void => {
    event.stopImmediatePropagation();
    // Cancelling a pointer event would drop its mouse event, which is the one that can stop a field taking the focus.
    if (!/^pointer/.test(event.type)) event.preventDefault();
  };
  const whileMarking = (type: string, handle?: (event: PointerEvent) => void): void => {
    const listener = (event: Event): void => {
      if (!isMarking || !event.isTrusted) return;
      silence(event);
      handle?.(event as PointerEvent);
    };
    addEventListener(type, listener, true);
  };
  const isOnScrollBar = ({ target, offsetX, offsetY }: PointerEvent): boolean => {
    const { clientWidth, clientHeight, scrollWidth, scrollHeight } = target as Element;
    const isBeside = scrollHeight > clientHeight && offsetX > clientWidth;
    return target === document.documentElement || isBeside || (scrollWidth > clientWidth && offsetY > clientHeight);
  };
  const point = (element: Element | undefined): void => {
    if (element !== pointed) send({ type: 'point', id: element && idOf(element) });
    pointed = element;
  };

  for (const type of SILENCED.split(/\s+/)) whileMarking(type);
  whileMarking('pointerout', ({ relatedTarget }) => {
    if (!relatedTarget || relatedTarget instanceof HTMLIFrameElement) point(undefined);
  });
  whileMarking('pointermove', (event) => {
    if (!(event.buttons & 1)) press = undefined;
    if (!press) return point(elementSeenAt(event.clientX, event.clientY));
    const isDrag = Math.hypot(event.clientX - press.event.clientX, event.clientY - press.event.clientY) > DRAG_PIXELS;
    press.range = isDrag ? rangeBetween(press.element, [press.event, event]) : undefined;
    overlay?.showSelection(press.range);
  });
  whileMarking('pointerdown', (event) => {
    const element = elementSeenAt(event.clientX, event.clientY);
    press = element && event.button === 0 && !isOnScrollBar(event) ? { event, element } : undefined;
  });
  whileMarking('mousedown', ({ detail }) => {
    // The second half of a double click would take back the first.
    if (detail > 1) press = undefined;
  });
  whileMarking('pointerup', ({ shiftKey }) => {
    const { element, range } = press ?? {};
    press = undefined;
    overlay?.showSelection(undefined);
    if (range) {
      const around = range.commonAncestorContainer;
      const holder = around instanceof Element ? around : (around.parentElement ?? element);
      if (holder) send({ type: 'select', id: idOf(holder), text: range.toString().slice(0, LONGEST_SELECTION) });
    } else if (element) {
      // biome-ignore lint/performance/useDomNodeTextContent: it is compared with the text that a person sees.
      const text = ((element as HTMLElement).innerText ?? '').slice(0, TEXT_SAMPLE);
      send({ type: 'click', id: idOf(element), text, confirms: shiftKey });
    }
  });
  const onKey = (event: KeyboardEvent): void => {
    const key = keyName(event);
    if (!key || !event.isTrusted || !(isMarking || key === 'F2')) return;
    silence(event);
    send({ type: 'key', key });
  };
  addEventListener('keydown', onKey, true);

  const reportChange = (): void => {
    if (isChangeDue) return;
    isChangeDue = true;
    setTimeout(() => {
      isChangeDue = false;
      send({ type: 'changed' });
    }, CHANGE_MS);
  };
  const isContent = (node: Node): boolean => node instanceof Element && !node.matches('[data-ww-ignore], script');
  addEventListener('load', reportChange);
  new MutationObserver((changes) => {
    if (changes.some(({ addedNodes }) => [...addedNodes].some(isContent))) reportChange();
  }).observe(document, { childList: true, subtree: true });

  const hide = (element: Element): void => {
    let layer = element;
    for (let above: Element | null = element; above && above !== document.body; above = above.parentElement)
      if (/fixed|sticky/.test(getComputedStyle(above).position)) layer = above;
    // An animation changes no attribute, and a clip no computed look, so a snapshot stays as it would be.
    hidden.push(layer.animate({ clipPath: 'inset(100%)' }, { fill: 'forwards' }));
  };

  return (order) => {
    isMarking = order.isMarking ?? isMarking;
    overlay ??= createOverlay(css);
    if (order.draw) overlay.draw(order.draw[0], JSON.parse(order.draw[1]) as Outline[]);
    const { elementOf } = registry();
    elementOf(order.scrollTo ?? -1)?.scrollIntoView({ block: 'center', behavior: 'smooth' });
    const covering = elementOf(order.hide ?? -1);
    if (covering) hide(covering);
    if (isMarking) return;
    for (const animation of hidden) animation.cancel();
    [hidden, pointed] = [[], undefined];
  };
}

/** Starts listening, once in a document, and carries out the order if there is one. */
export function obey({ setup, order }: { setup: Setup; order?: Order }): void {
  const key = Symbol.for('wrapwright.recorder');
  const holder = window as unknown as Record<symbol, { root: unknown; carryOut(order: Order): void } | undefined>;
  const known = holder[key];
  // Showing a snapshot rewrites a blank document, which drops the listeners of its window.
  const isRewritten = location.href === 'about:blank' && known?.root !== document.documentElement;
  holder[key] = known && !isRewritten ? known : { root: document.documentElement, carryOut: listen(setup) };
  if (order) holder[key].carryOut(order);
}
