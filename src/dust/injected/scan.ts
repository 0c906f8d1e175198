import { at, compareText, distinct, minBy } from '../../base/collections.js';
import { FRAME_URL_ATTRIBUTE } from '../../page/frozen.js';
import { toHtml, xpathOf } from '../../page/markup.js';
import {
  contains,
  descendants,
  type ElementNode,
  isElement,
  type Page,
  type PageNode,
  rawText,
} from '../../page/tree.js';
import type { SiteModel } from '../site-model.js';
import { isSitesOwnAd } from './ad-slots.js';
import { knownNoiseDetector } from './candidate-table.js';
import { type Comparison, compare } from './comparison.js';
import { addedSubtree } from './extent.js';
import type { FilterList } from './filter-list.js';
import { FINDING_KINDS, type Finding, type Suspect } from './finding.js';
import { fingerprint } from './fingerprint.js';
import { adUnit, disguisedBlock, notice, spamLink } from './foreign-blocks.js';
import { foreignCode, foreignRedirect, foreignResources, formForSecrets } from './foreign-resources.js';
import { indexRules } from './rule-table.js';
import { isWritten, type Span, spanOfAttribute, spanOfElement } from './spans.js';

const DETECTORS = [
  foreignResources,
  foreignRedirect,
  foreignCode,
  formForSecrets,
  disguisedBlock,
  spamLink,
  adUnit,
  notice,
];
/** An id names this many domains at most; beyond that it is a fingerprint of them. */
const MOST_DOMAINS_IN_ID = 2;

/** A finding with its place in the page. */
export interface Injection {
  finding: Finding;
  element: ElementNode;
  /** Set if only this attribute was added. */
  attribute?: string;
  span: Span | undefined;
}

export type Scanner = (page: Page) => Injection[];

/** Compares pages with a site's rule table and with the candidate table. Injections come in page order. */
export function scannerFor(model: SiteModel, filterList?: FilterList): Scanner {
  const rules = indexRules(model);
  const knownNoise = knownNoiseDetector(model.knownNoise);
  const accepted = new Set(model.accepted);
  return (page) => {
    const comparison = compare(page, rules);
    const detectors = [knownNoise, ...(filterList ? [filterList.detectorFor(page, comparison)] : []), ...DETECTORS];
    const suspects = comparison.elements
      .flatMap((element) => detectors.flatMap((detect) => detect(element, comparison)))
      .filter(({ element, attribute }) => attribute !== undefined || isWritten(element))
      .filter((suspect) => !isSitesOwnAd(suspect, comparison))
      .map((suspect) => widen(suspect, comparison));
    return groupNested(suspects)
      .map((group) => describe(group, comparison))
      .filter(({ finding }) => !accepted.has(finding.id));
  };
}

function widen(suspect: Suspect, page: Comparison): Suspect {
  const { element, attribute } = suspect;
  const isOnSiteElement =
    attribute !== undefined &&
    (!page.isAlien(element) || !isWritten(element) || (page.letters(element) > 0 && page.rules.knowsSlot(element)));
  return isOnSiteElement ? suspect : { ...suspect, attribute: undefined, element: addedSubtree(element, page) };
}

/** Each group starts with its outermost suspect. */
function groupNested(suspects: readonly Suspect[]): Suspect[][] {
  const groups: Suspect[][] = [];
  const wholeFirst = (a: Suspect, b: Suspect): number => compareText(a.attribute ?? '', b.attribute ?? '');
  for (const suspect of suspects.toSorted((a, b) => a.element.order - b.element.order || wholeFirst(a, b))) {
    const group = groups.at(-1);
    const outer = group?.[0];
    if (outer && outer.attribute === undefined && contains(outer.element, suspect.element)) group.push(suspect);
    else groups.push([suspect]);
  }
  return groups;
}

const isFrameContent = (node: PageNode): boolean =>
  !node.isText && node.attrs.some(({ name }) => name === FRAME_URL_ATTRIBUTE);

function describe(group: readonly Suspect[], page: Comparison): Injection {
  const { element, attribute } = at(group, 0);
  const { kind, reason } = minBy(group, (suspect) => FINDING_KINDS.indexOf(suspect.kind)) as Suspect;
  const added = attribute ? [] : [element, ...descendants(element).filter(isElement)];
  const domains = distinct([
    ...group.flatMap((suspect) => suspect.domains ?? []),
    ...added.flatMap(page.foreignResources).map(({ domain }) => domain),
  ]).sort(compareText);
  const span = attribute ? spanOfAttribute(element, attribute) : spanOfElement(element);
  const written = span ? element.page.html.slice(span.start, span.end).trim() : `${attribute}`;
  const html = element.page.rendered && !attribute ? toHtml([element], { skip: isFrameContent }) : written;
  const path = xpathOf(element) + (attribute ? `/@${attribute}` : '');
  const content = attribute ? written : rawText(element).trim() || html;
  return {
    finding: { kind, path, html, id: `${kind}:${identity(domains, content)}`, reason, domains },
    element,
    attribute,
    span,
  };
}

/** Numbers are left out of a fingerprint, because counters and invoice numbers change with each page. */
function identity(domains: readonly string[], content: string): string {
  if (!domains.length) return fingerprint(content.replace(/[\s\d]+/g, ''));
  return domains.length <= MOST_DOMAINS_IN_ID ? domains.join('+') : fingerprint(domains.join());
}
