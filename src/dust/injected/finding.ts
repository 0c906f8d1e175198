import type { ElementNode } from '../../page/tree.js';

/** In order of precedence: markup that is several of these at once is named for the first. */
export const FINDING_KINDS = [
  'known-noise',
  'fake-invoice',
  'fake-alert',
  'overlay',
  'form',
  'hidden-links',
  'frame',
  'script',
  'inline-script',
  'redirect',
  'banner',
  'ad',
  'spam-links',
  'hidden-text',
  'stylesheet',
  'tracker',
] as const;
export type FindingKind = (typeof FINDING_KINDS)[number];

/** An element that one detector holds against the page. */
export interface Suspect {
  kind: FindingKind;
  element: ElementNode;
  reason: string;
  /** Foreign domains that the element's addresses do not show, such as those in its code. */
  domains?: string[];
  /** Set when the fault lies in this attribute, and the element may be the site's own. */
  attribute?: string;
}

/** Something that was added to a page. */
export interface Finding {
  kind: FindingKind;
  /** The XPath of the added subtree, or of the added attribute. */
  path: string;
  /** The added markup and no more. */
  html: string;
  /** The same on every page that has this addition. Alerts and `accepted` go by it. */
  id: string;
  reason: string;
  /** The foreign domains that it names. */
  domains: string[];
}
