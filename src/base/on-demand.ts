import { createRequire } from 'node:module';

/** Loads a package at its first use, for large ones that synchronous code needs only now and then. */
export function onDemand<T>(name: string): () => T {
  let loaded: T | undefined;
  return () => {
    loaded ??= createRequire(import.meta.url)(name) as T;
    return loaded;
  };
}
