import { groupBy } from '../../base/collections.js';
import { textKey } from '../../text/spaces.js';
import { textOf } from '../text.js';
import { attribute, type ElementNode, type Page, rawText } from '../tree.js';
import { absoluteUrl, canonicalAddressOf } from '../urls.js';

/** Things that a page describes beside its subject, and links to as a matter of course. */
const BACKGROUND =
  /Person|Organi[sz]ation|Corporation|Business|Store|Brand|WebSite|Page$|List$|Object$|Place|Review|Comment/;

/** What JSON-LD says to name a thing. */
export interface Named {
  type: string;
  name: string;
  url: string | undefined;
}

const keyOf = (text: string): string => textKey(text).toLowerCase();

const leavesPage = (link: ElementNode): boolean => link.tag === 'a' && /^[^#]/.test(attribute(link, 'href') ?? '');

function leadsAway(page: Page, address: string | undefined): boolean {
  const pathOf = (written: string): string | undefined =>
    URL.parse(absoluteUrl(page.root, written), 'https://page.invalid')?.pathname.replace(/\/$/, '');
  const own = [page.url, canonicalAddressOf(page)].flatMap((one) => (one ? pathOf(one) : []));
  return address !== undefined && own.length > 0 && !own.includes(pathOf(address));
}

/** The things that stand on the page for another one, as related products do, and those of the page's own subject. */
export function sortThings<T extends Named>(
  page: Page,
  things: readonly T[],
  title = '',
): { own: T[]; neighbours: T[] } {
  const sorted = { own: [] as T[], neighbours: [] as T[] };
  const named = things.filter(({ type, name }) => name && !BACKGROUND.test(type));
  const headline = named.length ? page.elements.find(({ tag }) => tag === 'h1') : undefined;
  // The usual page names one thing of a type, in its title. That spares reading style sheets for the headline's text.
  const written = [title, headline ? rawText(headline) : ''].map(keyOf);
  const isPlain = (kin: T[]): boolean =>
    kin.length === 1 && kin.every(({ name }) => written.some((text) => text.includes(keyOf(name))));
  const kinds = [...groupBy(named, ({ type }) => type).values()];
  if (kinds.every(isPlain)) return { own: named, neighbours: [] };
  const heading = keyOf(headline ? textOf(headline) : '');
  const isHeading = ({ name }: T): boolean => keyOf(name) === heading;
  const isInTitles = ({ name }: T): boolean => [heading, keyOf(title)].some((text) => text.includes(keyOf(name)));
  let links: { link: ElementNode; held: string }[] | undefined;
  const isLinked = ({ name, url }: T): boolean => {
    links ??= page.elements.filter(leavesPage).map((link) => ({ link, held: keyOf(rawText(link)) }));
    const key = keyOf(name);
    return links.some(({ link, held }) => held.includes(key) && keyOf(textOf(link)) === key) || leadsAway(page, url);
  };
  for (const kin of kinds) {
    const own = kin.filter(kin.some(isHeading) ? isHeading : isInTitles);
    // A variant has the subject's name and more, as an accessory may; but only the accessory has a page of its own.
    const mayBeVariant = (thing: T): boolean => own.some(({ name }) => keyOf(thing.name).includes(keyOf(name)));
    const isNeighbour = (thing: T): boolean => (own.length > 0 && !mayBeVariant(thing)) || isLinked(thing);
    sorted.own.push(...own);
    sorted.neighbours.push(...kin.filter((thing) => !own.includes(thing) && isNeighbour(thing)));
  }
  return sorted;
}
