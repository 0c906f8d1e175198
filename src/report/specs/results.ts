// What a spec tells the reporter. It travels in annotations and attachments, so it survives shards and blob reports.

export const ANNOTATIONS = {
  /** The path of a wrapper that the test uses. */
  wrapper: 'wrapper',
  /** What a generated test guards: `filters`, `examples`, a snapshot's name or a live address. */
  guards: 'guards',
  /** What to do about a failure: a sentence of ours, which may end in a colon and a command. */
  next: 'next',
  /** A page that passed only because its list is empty. */
  empty: 'empty',
  warning: 'warning',
} as const;

export const ATTACHMENTS = {
  changes: 'changes.json',
  data: 'data.json',
  diff: 'data.diff',
  page: 'page.html',
  screenshot: 'instances.png',
} as const;

/** One thing that is not as expected. Values are written out for people. */
export interface Change {
  /** Such as `product[2].price`. */
  where: string;
  /** Such as `product.price`. */
  pattern?: string;
  /** The record that it is in, or the reason. */
  note?: string;
  expected?: string;
  received?: string;
}

/** The content of the `changes` attachment. */
export interface ChangeList {
  changes: Change[];
  /** The patterns that the screenshot outlines, in the order of their colours. */
  outlined: string[];
}
