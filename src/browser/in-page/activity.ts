/** A timer that has yet to fire. */
export interface Timer {
  delay: number;
  /** As `Date.now()` gives it. */
  setAt: number;
  /** One that keeps firing, or keeps setting itself again: a clock, a poll, or a list that is drawn bit by bit. */
  repeats: boolean;
}

/** The signs of life in a document. */
export interface Pulse {
  elements: number;
  /** The milliseconds since a node or a text last changed. */
  stillFor: number;
  timers: Timer[];
}

interface Watch {
  changedAt: number;
  timers: Map<number | undefined, Timer>;
}

/** Keeps track of changes, and of the timers that may yet draw something. It should run before the page's scripts. */
export function watchDocument(): Watch {
  const MOST_NESTING = 3;
  const key = Symbol.for('wrapwright.watch');
  const known = (window as unknown as Record<symbol, Watch | undefined>)[key];
  if (known) return known;
  const watch: Watch = { changedAt: performance.now(), timers: new Map() };
  new MutationObserver(() => {
    watch.changedAt = performance.now();
  }).observe(document, { subtree: true, childList: true, characterData: true });

  const { setTimeout: once, setInterval: often, clearTimeout: clear } = window as Window;
  let depth = 0;
  const watched =
    (set: typeof once) =>
    (handler: TimerHandler, delay?: number, ...args: unknown[]): number => {
      if (typeof handler !== 'function') return set(handler, delay);
      const nesting = depth + 1;
      const timer = { delay: Number(delay) || 0, setAt: Date.now(), repeats: nesting > MOST_NESTING };
      const id = set(() => {
        if (set === once) watch.timers.delete(id);
        timer.repeats = true;
        depth = set === once ? nesting : MOST_NESTING;
        try {
          handler.apply(window, args);
        } finally {
          depth = 0;
        }
      }, delay);
      watch.timers.set(id, timer);
      return id;
    };
  const forget = (id?: number): void => {
    watch.timers.delete(id);
    clear(id);
  };
  const timing = {
    setTimeout: watched(once),
    setInterval: watched(often),
    clearTimeout: forget,
    clearInterval: forget,
  };
  Object.assign(window, { [key]: watch }, timing);
  return watch;
}

export function takePulse(): Pulse {
  const { changedAt, timers } = watchDocument();
  return { elements: document.all.length, stillFor: performance.now() - changedAt, timers: [...timers.values()] };
}
