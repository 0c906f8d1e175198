type Helper = (...args: never[]) => unknown;

/** Older sites have a `Map` or a `Set` of their own. A new frame has the browser's. */
function builtIns(): object {
  const key = Symbol.for('wrapwright.builtIns');
  const pick = (from: typeof globalThis): object => ({ Map: from.Map, Set: from.Set, WeakMap: from.WeakMap });
  const pagesOwn = pick(window);
  if (Object.values(pagesOwn).every((one) => /\[native code\]/.test(String(one)))) return pagesOwn;
  const holder = window as unknown as Record<symbol, object>;
  if (!holder[key]) {
    const frame = document.documentElement.appendChild(document.createElement('iframe'));
    holder[key] = pick(frame.contentWindow as unknown as typeof globalThis);
    frame.remove();
  }
  // Playwright needs them too, to send the result. The page has its own back before any of its scripts runs.
  Object.assign(window, holder[key]);
  queueMicrotask(() => Object.assign(window, pagesOwn));
  return holder[key];
}

const PRELUDE = `const { Map, Set, WeakMap } = (${builtIns})(), Promise = (async () => {})().constructor;`;

/**
 * Playwright sends a function to the page as its source, without what it imports. This gives a function whose source
 * also declares the helpers that `main` calls. Functions in this folder use nothing else from outside themselves.
 */
export function bundle<Main extends Helper>(main: Main, helpers: readonly Helper[] = []): Main {
  return new Function('...args', `${PRELUDE}\n${helpers.join('\n')}\nreturn (${main})(...args);`) as Main;
}
