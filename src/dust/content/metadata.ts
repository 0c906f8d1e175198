import { decodeHTML } from 'entities/decode';
import { distinct, maxBy } from '../../base/collections.js';
import { isObject, type Json, metaOf, thingsOf, titleOf } from '../../page/meaning/structured-data.js';
import { attribute, type ElementNode, isElement, rawText } from '../../page/tree.js';
import { dayIn } from '../../text/dates.js';
import { collapseSpaces, textKey } from '../../text/spaces.js';
import { headlineOf } from './headline.js';
import { visiblePart } from './judge.js';
import { namesOf } from './markup-names.js';
import type { Outline, OutlineBlock, Region } from './outline.js';
import { roleSet } from './roles.js';

const AUTHOR_METAS = 'author article:author parsely-author sailthru.author dc.creator citation_author byl'.split(' ');
const DATE_METAS = `article:published_time og:published_time datepublished parsely-pub-date sailthru.date pubdate
  publishdate publish-date citation_publication_date citation_date dc.date.issued dcterms.created dc.date date`.split(
  /\s+/,
);
/** The schema.org types that describe the page itself, unlike a review or a video on it. */
const WORK_TYPE = /Article|Posting|Recipe|Report|Question|HowTo|Page$/;
const TITLE_SEPARATOR = /\s+[-|–—·•»:]+\s+|\s*[|｜]\s*/;
/** A byline stands within this many blocks of the headline. */
const BYLINE_REACH = { before: 3, after: 8 };
const MOST_BYLINE_NODES = 60;
const MOST_NAME_CHARACTERS = 80;
const OTHERS_WORK = roleSet('comments', 'related', 'navigation');

export interface Metadata {
  title: string | undefined;
  author: string | undefined;
  /** The day of publication, as `2024-05-31`. */
  date: string | undefined;
}

const asText = (value: unknown): string => (typeof value === 'string' ? collapseSpaces(decodeHTML(value)) : '');

/** The first source that gives a text. The later ones are not read. */
function firstOf<T>(sources: readonly T[], read: (source: T) => string | undefined): string | undefined {
  for (const source of sources) {
    const text = read(source);
    if (text) return text;
  }
  return undefined;
}

function publishedDayIn(text: string): string | undefined {
  // Most pages give a timestamp, which needs none of the calendars.
  const stamped = /^\d{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])(?=T|$)/.exec(text)?.[0];
  const day = stamped && new Date(stamped).toISOString().startsWith(stamped) ? stamped : dayIn(text);
  // Publishing systems write year 1 or 1970 when they have no date.
  return day && day >= '1971' ? day : undefined;
}

/** The block that shows the page's title, if there is one. */
export function shownHeadline(outline: Outline): OutlineBlock | undefined {
  const block = headlineOf(outline);
  if (!block) return undefined;
  const { text, heading, linkShare } = block;
  const { page } = outline;
  const titles = [titleOf(page), metaOf(page, 'og:title')].flatMap((title) => title ?? []);
  const key = (title = ''): string => textKey(title).toLowerCase();
  const isSiteName = key(text) === key(metaOf(page, 'og:site_name'));
  const isHeading = heading === 1 && linkShare < 1;
  const isTitle = titles.some(
    (title) => key(title).includes(key(text)) && text.length >= bareTitle(title).length * (linkShare < 1 ? 0.5 : 1),
  );
  return !isSiteName && (isHeading || isTitle) ? block : undefined;
}

/** Without the name of the site or section, which is the shorter part. */
function bareTitle(title: string): string {
  return maxBy(title.split(TITLE_SEPARATOR), (part) => part.length) ?? title;
}

function headlineText(outline: Outline): string | undefined {
  const headline = shownHeadline(outline);
  if (headline) return collapseSpaces(visiblePart(headline).text).replace(/\s*[¶🔗]$/u, '');
  const { page } = outline;
  const title = metaOf(page, 'og:title') ?? titleOf(page);
  const parts = title?.split(TITLE_SEPARATOR).filter((part) => part !== metaOf(page, 'og:site_name')) ?? [];
  return maxBy(parts, (part) => part.length) || title;
}

/** The elements around the headline, in page order, without those that speak of other people's work. */
function bylineElements(outline: Outline): ElementNode[] {
  const { page, blocks } = outline;
  const headline = headlineOf(outline);
  if (!headline) return [];
  const near = blocks.slice(Math.max(0, headline.index - BYLINE_REACH.before), headline.index + BYLINE_REACH.after + 1);
  const found: ElementNode[] = [];
  const isOthers = ({ roles, from, to }: Region): boolean =>
    (roles & OTHERS_WORK) !== 0 && (headline.index < from || headline.index >= to);
  for (const { home, element, nodes } of near) {
    const regions = [home];
    for (let above = home.parent; above; above = above.parent) regions.push(above);
    if (regions.some(isOthers)) continue;
    const box = regions.findLast(({ from, to }) => to <= headline.index || from > headline.index)?.element ?? element;
    const start = Math.max(box.order, (nodes[0]?.order ?? 0) - MOST_BYLINE_NODES);
    found.push(
      ...page.nodes.slice(start, Math.min(nodes.at(-1)?.order ?? 0, start + 2 * MOST_BYLINE_NODES)).filter(isElement),
    );
  }
  return distinct(found);
}

function shortText(element: ElementNode): string {
  return element.last - element.order > MOST_BYLINE_NODES ? '' : collapseSpaces(rawText(element));
}

function asName(text: string | undefined): string | undefined {
  const name = text
    ?.slice(0, 2 * MOST_NAME_CHARACTERS)
    .replace(/^((written|posted) )?(by|von|par|por|author)\b:?\s*|^(作者|文)[:：/]\s*/i, '')
    .replace(/[\s,|·•]+$/, '');
  return name && name.length <= MOST_NAME_CHARACTERS && /\p{L}/u.test(name) && !/:\/\/|\d{4}/.test(name)
    ? name
    : undefined;
}

function statedAuthors(work: Json, namesById: ReadonlyMap<unknown, unknown>): string {
  const nameOf = (author: unknown): unknown =>
    isObject(author) ? (author.name ?? namesById.get(author['@id'])) : author;
  const names = [work.author].flat().flatMap(nameOf);
  return distinct(names.flatMap((name) => asName(asText(name)) ?? [])).join(', ');
}

function shownAuthor(byline: readonly ElementNode[]): string | undefined {
  const isAuthor = (element: ElementNode): boolean =>
    attribute(element, 'rel') === 'author' || namesOf(element).some((name) => name === 'author' || name === 'byline');
  const nameIn = (element: ElementNode): string | undefined => {
    const end = Math.min(element.last, element.order + MOST_BYLINE_NODES);
    const inner = element.page.nodes.slice(element.order + 1, end + 1).filter(isElement);
    const named = inner.filter((child) => child.tag === 'a' || namesOf(child).includes('name'));
    return firstOf([...named, element], (holder) => asName(shortText(holder)));
  };
  const holder = byline.find((element) => isAuthor(element) && nameIn(element));
  return holder && nameIn(holder);
}

function shownDay(byline: readonly ElementNode[]): string | undefined {
  const isDate = (element: ElementNode): boolean =>
    element.tag === 'time' ||
    namesOf(element).some((name) => /^(date|published|posted|byline|timestamp|time)$/.test(name));
  const dayOf = (element: ElementNode): string | undefined =>
    publishedDayIn(attribute(element, 'datetime') ?? attribute(element, 'content') ?? shortText(element));
  return firstOf(byline, (element) => (isDate(element) ? dayOf(element) : undefined));
}

/** What the page says of itself: in JSON-LD, in `<meta>`, or beside its headline. */
export function metadataOf(outline: Outline): Metadata {
  const { page } = outline;
  const things = thingsOf(page).map(({ thing }) => thing);
  const works = things.filter((thing) => [thing['@type']].flat().some((type) => WORK_TYPE.test(asText(type))));
  const named = things.filter((thing) => thing.name && thing['@id']);
  const namesById = new Map(named.reverse().map((thing) => [thing['@id'], thing.name]));
  const author =
    firstOf(works, (work) => statedAuthors(work, namesById)) ??
    firstOf(AUTHOR_METAS, (name) => asName(metaOf(page, name)));
  const date =
    firstOf(works, (work) => publishedDayIn(asText(work.datePublished))) ??
    firstOf(DATE_METAS, (name) => publishedDayIn(metaOf(page, name) ?? ''));
  const byline = author && date ? [] : bylineElements(outline);
  return { title: headlineText(outline), author: author ?? shownAuthor(byline), date: date ?? shownDay(byline) };
}
