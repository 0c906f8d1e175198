import { registry } from '../../browser/in-page/registry.js';
import { rangeOfText } from './text.js';

/** A box around elements, or around a text in the first of them. */
export interface Outline {
  ids: number[];
  colour: string;
  /** Class names of overlay-style.ts. */
  kind: string;
  text?: string;
  label?: [action: string, hint: string];
}

export type LayerName = 'matches' | 'hover';

export interface Overlay {
  draw(layer: LayerName, outlines: readonly Outline[]): void;
  /** Shows the text that is being dragged over. */
  showSelection(range: Range | undefined): void;
}

/** Draws over the page from the top layer, which no z-index reaches. It takes no pointer event and adds no markup. */
export function createOverlay(css: string): Overlay {
  /** Boxes also follow what moves without a scroll, such as content below a picture that loads. */
  const FOLLOW_MS = 250;
  const LABEL_ROOM = { above: 30, beside: 380 };
  interface Shape extends Outline {
    elements: Element[];
    range?: Range | undefined;
    box?: HTMLElement;
  }
  const host = document.createElement('ww-recorder');
  host.setAttribute('data-ww-ignore', '');
  const root = host.attachShadow({ mode: 'open' });
  // A style element would be refused under a strict Content-Security-Policy.
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  root.adoptedStyleSheets = [sheet];
  const add = (parent: Node, className: string, textContent = ''): HTMLElement =>
    parent.appendChild(Object.assign(document.createElement('div'), { className, textContent }));
  const top = Object.assign(add(root, 'top'), { popover: 'manual' });
  const holders = { matches: add(top, 'matches'), hover: add(top, 'pointer'), selection: add(top, 'selection') };
  const shapes: Record<LayerName, Shape[]> = { matches: [], hover: [] };
  // Only what is in view gets a box, so a long list costs no more than a short one.
  const inView = new Set<Element>();
  const watcher = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) inView[isIntersecting ? 'add' : 'delete'](target);
    place('matches');
  });

  // The observer's first word comes a frame later, and a person is waiting for these boxes.
  const watch = (element: Element): void => {
    const { top, bottom } = element.getBoundingClientRect();
    if (bottom > 0 && top < innerHeight) inView.add(element);
    watcher.observe(element);
  };
  const raise = (): void => {
    if (!host.isConnected) document.documentElement.append(host);
    // A dialog that opened later lies higher in the top layer.
    top.togglePopover(false);
    top.togglePopover(true);
  };
  const fit = (box: HTMLElement, rects: DOMRect[], origin: DOMRect): void => {
    const [left, upper] = [Math.min(...rects.map(({ left }) => left)), Math.min(...rects.map(({ top }) => top))];
    const [right, lower] = [
      Math.max(...rects.map(({ right }) => right)),
      Math.max(...rects.map(({ bottom }) => bottom)),
    ];
    const sides = { left: left - origin.left, top: upper - origin.top, width: right - left, height: lower - upper };
    for (const [side, pixels] of Object.entries(sides)) box.style.setProperty(side, `${pixels}px`);
    box.classList.toggle('at-top', upper < LABEL_ROOM.above);
    box.classList.toggle('at-right', left > Math.max(innerWidth / 2, innerWidth - LABEL_ROOM.beside));
  };
  const rectsOf = (shape: Shape): DOMRect[] => {
    const [first] = shape.elements;
    if (first && shape.text && !shape.box) shape.range = rangeOfText(first, shape.text);
    const rects = (shape.range ? [shape.range] : shape.elements).map((one) => one.getBoundingClientRect());
    return rects.filter(({ width, height }) => width && height);
  };
  const boxFor = ({ kind, colour, label }: Shape): HTMLElement => {
    const box = add(new DocumentFragment(), `box ${kind}`);
    box.style.setProperty('--colour', colour);
    if (label) add(add(box, 'label', label[0]), 'hint', label[1]);
    return box;
  };
  const place = (layer: LayerName): void => {
    const origin = top.getBoundingClientRect();
    const seen = shapes[layer].filter(({ elements }) => layer === 'hover' || elements.some((one) => inView.has(one)));
    // All measuring comes before any change, so the page is laid out once.
    const measured = seen.map((shape) => ({ shape, rects: rectsOf(shape) })).filter(({ rects }) => rects.length);
    const boxes = measured.map(({ shape, rects }) => {
      shape.box ??= boxFor(shape);
      fit(shape.box, rects, origin);
      return shape.box;
    });
    const { children } = holders[layer];
    if (boxes.length !== children.length || boxes.some((box, index) => box !== children[index]))
      holders[layer].replaceChildren(...boxes);
  };
  const follow = (): void => {
    if (shapes.matches.length) place('matches');
    if (shapes.hover.length) place('hover');
  };
  addEventListener('scroll', follow, { capture: true, passive: true });
  setInterval(follow, FOLLOW_MS);

  return {
    draw(layer, outlines): void {
      if (!outlines.length && !shapes[layer].length) return;
      const { elementOf } = registry();
      const elementsOf = (list: Shape[]): Set<Element> => new Set(list.flatMap(({ elements }) => elements));
      const before = elementsOf(shapes[layer]);
      shapes[layer] = outlines.map((one) => ({ ...one, elements: one.ids.flatMap((id) => elementOf(id) ?? []) }));
      if (layer === 'matches') {
        for (const element of elementsOf(shapes.matches)) if (!before.delete(element)) watch(element);
        for (const element of before) {
          watcher.unobserve(element);
          inView.delete(element);
        }
      }
      if (!host.isConnected || layer === 'matches' || document.querySelector(':modal, :popover-open')) raise();
      place(layer);
    },
    showSelection(range): void {
      const origin = top.getBoundingClientRect();
      const rects = [...(range?.getClientRects() ?? [])];
      holders.selection.replaceChildren();
      for (const rect of rects) fit(add(holders.selection, 'box'), [rect], origin);
    },
  };
}
