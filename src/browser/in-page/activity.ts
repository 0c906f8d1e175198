/** Runs before the page's scripts, and keeps track of the short timers that may yet draw something. */
export function watchTimers(longestDelay: number): void {
  const MOST_NESTING = 3;
  const key = Symbol.for('wrapwright.timers');
  if (key in window) return;
  const pending = new Set<number | undefined>();
  const { setTimeout: set, clearTimeout: clear } = window as Window;
  let depth = 0;
  Object.assign(window, {
    [key]: pending,
    setTimeout(handler: TimerHandler, delay?: number, ...args: unknown[]): number {
      if (typeof handler !== 'function') return set(handler, delay);
      const nesting = depth + 1;
      const id = set(() => {
        pending.delete(id);
        depth = nesting;
        try {
          handler.apply(window, args);
        } finally {
          depth = 0;
        }
      }, delay);
      // A timer that keeps setting itself again is a clock or a poll, and never ends.
      if (nesting <= MOST_NESTING && (delay ?? 0) <= longestDelay) pending.add(id);
      return id;
    },
    clearTimeout(id?: number): void {
      pending.delete(id);
      clear(id);
    },
  });
}

/** Resolves once no node or text has changed for `quiet` milliseconds and no short timer is due, or after `most`. */
export function whenQuiet({ quiet, most }: { quiet: number; most: number }): Promise<void> {
  const timers = Reflect.get(window, Symbol.for('wrapwright.timers')) as Set<number> | undefined;
  const start = performance.now();
  let lastActive = start;
  const observer = new MutationObserver(() => {
    lastActive = performance.now();
  });
  observer.observe(document, { subtree: true, childList: true, characterData: true });
  return new Promise((resolve) => {
    const poll = setInterval(() => {
      const now = performance.now();
      if (timers?.size) lastActive = now;
      if (now - lastActive < quiet && now - start < most) return;
      clearInterval(poll);
      observer.disconnect();
      resolve();
    }, quiet / 4);
  });
}

/** Scrolls the page and its large scrolling boxes to their end. Gives a sign of how much the page holds. */
export async function scrollToEnd(): Promise<string> {
  const LEAST_BOX_HEIGHT = 150;
  const elements = [...document.querySelectorAll('*')];
  const boxes = elements.filter(
    (box) =>
      box === document.scrollingElement ||
      (box.clientHeight >= LEAST_BOX_HEIGHT &&
        box.scrollHeight > box.clientHeight &&
        /auto|scroll/.test(getComputedStyle(box).overflowY)),
  );
  const extent = `${elements.length} ${boxes.map((box) => box.scrollHeight)}`;
  // A screen at a time, so that whatever waits to come into view does.
  for (const box of boxes) {
    const end = box.scrollHeight - box.clientHeight;
    if (box.scrollTop >= end - 1) box.scrollBy({ top: -box.clientHeight, behavior: 'instant' });
    for (let top = box.scrollTop; top < end + box.clientHeight; top += box.clientHeight || end) {
      box.scrollTo({ top, behavior: 'instant' });
      await new Promise((drawn) => requestAnimationFrame(drawn));
    }
  }
  return extent;
}
