import type { Span } from '../page/span.js';

/** What a filter finds. Its text is that of the span, a part of that text, or an attribute's value. */
export interface Instance extends Span {
  text: string;
}

/** What a pattern asks of its filters. */
export interface Target {
  many: boolean;
  attribute?: string | undefined;
  /** A record is read for its fields, and has no text of its own. */
  isRecord: boolean;
  /** The value is a truth, so an attribute says yes by being there. */
  isBoolean?: boolean;
}
