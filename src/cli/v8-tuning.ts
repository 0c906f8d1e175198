import { onDemand } from '../base/on-demand.js';

// V8 is set up for programs that run long. Only the command line changes that; the library leaves its process alone.

const v8 = onDemand<typeof import('node:v8')>('node:v8');

/** Fewer pages are done before V8 optimises anything. */
const LEAST_PAGES_TO_TUNE = 10;
const FOR_MANY_PAGES = [
  // Each new kind of page has V8 compile the hot functions again. Inlining less saves more there than it costs later.
  '--max-inlined-bytecode-size-cumulative=150',
  // One large page outlives a few quick collections, and V8 would then put every later page among the lasting objects.
  '--no-allocation-site-pretenuring',
];

export function tuneForPages(pages: number): void {
  if (pages >= LEAST_PAGES_TO_TUNE) v8().setFlagsFromString(FOR_MANY_PAGES.join(' '));
}

/**
 * Reading a wrapper's YAML takes just long enough for V8 to start optimising the parser, too late to help. Only what
 * `work` does before its first `await` goes without.
 */
export function withoutOptimiser<T>(work: () => T): T {
  // Under --jitless there is no WebAssembly, and no optimiser to switch on again.
  if (!('WebAssembly' in globalThis)) return work();
  v8().setFlagsFromString('--no-opt');
  try {
    return work();
  } finally {
    v8().setFlagsFromString('--opt');
  }
}
