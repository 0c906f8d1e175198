import type { Line } from '../../table/run.js';

export type ExtractLines = AsyncIterable<Line> | Iterable<Line>;
