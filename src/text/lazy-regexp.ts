/** Builds an expression at its first use. Those with Unicode classes are slow to build, and most runs need none. */
export function lazyRegExp(source: string, flags: string): () => RegExp {
  let built: RegExp | undefined;
  return () => {
    built ??= new RegExp(source, flags);
    return built;
  };
}
