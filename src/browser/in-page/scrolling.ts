import { registry } from './registry.js';

/** A part of the page that scrolls. `end` is its greatest `scrollTop`. */
export interface ScrollBox {
  id: number;
  top: number;
  end: number;
  isPage: boolean;
}

/** The large boxes that scroll, the innermost first, and then the page. */
export function findScrollBoxes(): ScrollBox[] {
  const LEAST_BOX_HEIGHT = 100;
  const elements: Element[] = [];
  const gather = (root: ParentNode): void => {
    for (const element of root.querySelectorAll('*')) {
      elements.push(element);
      if (element.shadowRoot) gather(element.shadowRoot);
    }
  };
  gather(document);
  const page = document.scrollingElement;
  const scrolls = (box: Element): boolean =>
    box.clientHeight >= LEAST_BOX_HEIGHT &&
    box.scrollHeight > box.clientHeight &&
    /auto|scroll/.test(getComputedStyle(box).overflowY);
  const inner = elements.filter((box) => box !== page && box !== document.documentElement && scrolls(box)).reverse();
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
