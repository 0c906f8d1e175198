/** What `extract` gives for one input. */
type ExtractLine =
  | { source: string; url?: string | null; data: unknown; warnings?: readonly object[] }
  | { source: string; error: { code: string; message: string } };

export type ExtractLines = AsyncIterable<ExtractLine> | Iterable<ExtractLine>;
