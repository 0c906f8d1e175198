type Helper = (...args: never[]) => unknown;

/**
 * Playwright sends a function to the page as its source, without what it imports. This gives a function whose source
 * also declares the helpers that `main` calls. Functions in this folder use nothing else from outside themselves.
 */
export function bundle<Main extends Helper>(main: Main, helpers: readonly Helper[]): Main {
  return new Function('...args', `${helpers.join('\n')}\nreturn (${main})(...args);`) as Main;
}
