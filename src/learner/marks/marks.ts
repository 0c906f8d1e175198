import type { KeyPath } from '../../base/schema-problems.js';
import type { Span } from '../../page/span.js';
import type { Page, PageNode } from '../../page/tree.js';

/** A place where a marked value stands. */
export interface Place extends Span {
  /** Whether the value is all of the span's text. */
  isWhole: boolean;
  /** For a bare text that stands for a longer one with inline markup: what ends that. */
  until?: string[];
  /** Whether the span shows only the value's start, and an attribute has the rest. */
  isClipped?: boolean;
}

/** One marked instance. A value often stands in several places, and the learner chooses. */
export interface Mark {
  page: Page;
  /** Empty for a record. */
  value: string;
  /** None, if the page states the value only for machines. */
  places: Place[];
  /** Whether a selector chose the very node, so that no ancestor with the same text will do. */
  isExact: boolean;
  /** The entry of wrapper.yaml that it comes from. The marks of one entry are in page order. */
  entry: KeyPath;
  /** Its own value or selector in that entry. */
  keyPath: KeyPath;
}

/** What a person has said about one pattern. */
export interface Marks {
  positives: Mark[];
  negatives: Mark[];
  /** Pages that hold no other instance. */
  complete: Set<Page>;
  /** For inferred records: what each record of their list is taken for, by its first node. */
  listed?: Map<PageNode, Presumption>;
}

/** What an unmarked candidate is taken for, in a list that is marked in part. */
export type Presumption = 'instance' | 'unknown' | 'other';

/** A mark in the parent instance that it belongs to, with the places that it has there. */
export interface Example {
  mark: Mark;
  scope: Span;
  places: Place[];
}

/** An example at the one place that the learner has chosen. */
export interface Placed extends Example {
  place: Place;
}

/** A problem with an example, at its key in wrapper.yaml. */
export interface Fault {
  code: string;
  pattern: string;
  keyPath: KeyPath;
  message: string;
  next?: string;
}
