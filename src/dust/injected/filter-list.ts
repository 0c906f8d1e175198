import type { CosmeticFilter } from '@ghostery/adblocker';
import { distinct } from '../../base/collections.js';
import { onDemand } from '../../base/on-demand.js';
import { quote } from '../../base/wording.js';
import { type ElementTest, tryCompileCss } from '../../page/css.js';
import { attribute, classesOf, type ElementNode, type Page } from '../../page/tree.js';
import { absoluteUrl } from '../../page/urls.js';
import type { Comparison } from './comparison.js';
import type { Suspect } from './finding.js';
import { isKnown } from './foreign-blocks.js';

const adblocker = onDemand<typeof import('@ghostery/adblocker')>('@ghostery/adblocker');

const REQUEST_TYPES = { script: 'script', iframe: 'sub_frame', img: 'image', embed: 'object', video: 'media' } as const;
/** Stands for the address of a saved page whose site is not known. */
const UNKNOWN_SITE = 'site.invalid';

interface Hiding {
  filter: CosmeticFilter;
  test: ElementTest | undefined;
}

/** An ad filter list in the syntax of EasyList. */
export interface FilterList {
  /** Finds what the list would block or hide, unless it is a part of the site as it was learned. */
  detectorFor(page: Page, comparison: Comparison): (element: ElementNode) => Suspect[];
}

export function parseFilterList(text: string): FilterList {
  const { FiltersEngine, Request } = adblocker();
  const engine = FiltersEngine.parse(text, { debug: true });
  const compiled = (filter: CosmeticFilter): Hiding => ({ filter, test: tryCompileCss(filter.getSelector()) });
  // The engine keeps the rules that hold on every page out of its matches, as a browser gets them in one style sheet.
  const generic = engine.cosmetics.genericRules.getFilters().map(compiled);

  const detectorFor: FilterList['detectorFor'] = (page, comparison) => {
    const sourceUrl = page.url ?? `https://${[...comparison.own][0] ?? UNKNOWN_SITE}/`;
    const { hostname, domain } = Request.fromRawDetails({ url: sourceUrl });
    const values = (name: string): string[] =>
      distinct(page.elements.flatMap((element) => attribute(element, name) ?? []));
    const hints = { classes: distinct(page.elements.flatMap(classesOf)), ids: values('id'), hrefs: values('href') };
    const asked = { url: sourceUrl, hostname, domain, ...hints, getInjectionRules: false };
    const { matches, allowGenericHides } = engine.matchCosmeticFilters(asked);
    const matched = new Set(matches.map(({ filter }) => filter?.getSelector()));
    const holdsHere = ({ filter }: Hiding): boolean =>
      allowGenericHides && !matched.has(filter.getSelector()) && filter.match(hostname, domain);
    const hiding = [
      ...matches.flatMap(({ filter, exception }) => (filter && !exception ? compiled(filter) : [])),
      ...generic.filter(holdsHere),
    ];

    const blocking = (element: ElementNode): object | undefined => {
      const source = Object.hasOwn(REQUEST_TYPES, element.tag) && attribute(element, 'src');
      const url = source && URL.parse(absoluteUrl(element, source), sourceUrl)?.href;
      if (!url) return undefined;
      const type = REQUEST_TYPES[element.tag as keyof typeof REQUEST_TYPES];
      const { match, filter } = engine.match(Request.fromRawDetails({ url, sourceUrl, type }));
      return match ? filter : undefined;
    };

    return (element) => {
      if (isKnown(element, comparison) && !comparison.foreignResources(element).length) return [];
      const filter = blocking(element) ?? hiding.find(({ test }) => test?.(element))?.filter;
      return filter ? [{ kind: 'ad', element, reason: `The filter list has ${quote(String(filter))}.` }] : [];
    };
  };
  return { detectorFor };
}
