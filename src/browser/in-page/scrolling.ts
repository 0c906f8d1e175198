import { registry } from './registry.js';

/** A part of the page that scrolls. `end` is its greatest `scrollTop`. */
export interface ScrollBox {
  id: number;
  top: number;
  end: number;
  isPage: boolean;
}

/** The elements that are high enough to hold a list, also inside shadow roots. */
export function largeElements(): Element[] {
  const LEAST_BOX_HEIGHT = 100;
  const elements: Element[] = [];
  const gather = (root: ParentNode): void => {
    for (const element of root.querySelectorAll('*')) {
      if (element.clientHeight >= LEAST_BOX_HEIGHT) elements.push(element);
      if (element.shadowRoot) gather(element.shadowRoot);
    }
  };
  gather(document);
  return elements;
}

/** The large boxes that scroll, the innermost first, and then the page. */
export function findScrollBoxes(): ScrollBox[] {
  const page = document.scrollingElement;
  const scrolls = (box: Element): boolean =>
    box.scrollHeight > box.clientHeight && /auto|scroll/.test(getComputedStyle(box).overflowY);
  const inner = largeElements()
    .filter((box) => box !== page && box !== document.documentElement && scrolls(box))
    .reverse();
  return [...inner, ...(page ? [page] : [])].map((box) => ({
    id: registry().idOf(box),
    top: box.scrollTop,
    end: box.scrollHeight - box.clientHeight,
    isPage: box === page,
  }));
}

/** Scrolls a box by so many screens, and lets it draw. Gives the pixels that it has moved. */
export async function scrollBox({ id, screens }: { id: number; screens: number }): Promise<number> {
  const box = registry().elementOf(id);
  if (!box) return 0;
  if (box !== document.scrollingElement) box.scrollIntoView({ block: 'nearest', behavior: 'instant' });
  const before = box.scrollTop;
  box.scrollBy({ top: screens * box.clientHeight, behavior: 'instant' });
  const moved = Math.abs(box.scrollTop - before);
  // The first frame tells the page, and the second shows what it has drawn.
  if (moved) await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
  return moved;
}

/** Makes room for all columns in each box that draws only those in view, and tells whether there was such a box. */
export async function widenGrids(): Promise<boolean> {
  const [MOST_BOXES, MOST_WIDTH, DRAWING_MS] = [5, 50_000, 100];
  const scrollTo = async (box: Element, left: number): Promise<void> => {
    box.scrollTo({ left, behavior: 'instant' });
    await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
    await box.animate(null, DRAWING_MS).finished;
  };
  const hiddenWidth = (box: Element): number => box.scrollWidth - box.clientWidth;
  const scrolls = (box: Element): boolean =>
    hiddenWidth(box) > 1 && /auto|scroll/.test(getComputedStyle(box).overflowX);
  let isAnyCut = false;
  for (const box of largeElements().filter(scrolls).slice(0, MOST_BOXES)) {
    const { scrollLeft, textContent } = box;
    await scrollTo(box, getComputedStyle(box).direction === 'rtl' ? -box.scrollWidth : box.scrollWidth);
    const farText = box.textContent;
    await scrollTo(box, scrollLeft);
    // What merely loads late stays when it is scrolled away from.
    if (farText === textContent || box.textContent === farText) continue;
    isAnyCut = true;
    const widths: [Element, number][] = [];
    for (let around: Element | undefined = box; around; ) {
      widths.push([around, Math.min(around.getBoundingClientRect().width + hiddenWidth(box), MOST_WIDTH)]);
      around = around.parentElement ?? (around.getRootNode() as ShadowRoot).host;
    }
    // An animation changes the layout and leaves the markup as it is.
    for (const [around, width] of widths) around.animate({ minWidth: `${width}px` }, { fill: 'forwards' });
  }
  return isAnyCut;
}
