import { at, distinct, maxBy } from '../../base/collections.js';
import { type Direction, phraseIn, saysPaging, startsWithPhrase } from '../../text/phrases.js';
import { splitCamelCase, wordsOf } from '../../text/words.js';
import { perPage } from '../derived.js';
import { jsonKindOf } from '../json/nodes.js';
import { textOf } from '../text.js';
import { attribute, closest, descendants, type ElementNode, isElement, type Page } from '../tree.js';
import { absoluteUrl } from '../urls.js';
import { isHidden } from '../visibility.js';
import { NAMING_ATTRIBUTES } from './names.js';
import { type Pager, pagersOn } from './pagers.js';

const MOST_NODES_IN_A_CONTROL = 15;
/** Boxes whose arrows turn something other than the page. */
const OTHER_TURNING = /^(carousel|slider|slideshow|slick|swiper|owl|lightbox|calendar|datepicker|month|week|day)$/;
const PAGING_NAME = /^(pag(er|ers|ing|es|enav|enavi|enumbers?|elinks?)|pagina\w+)$/;
const LEVELS_NAMED = 4;
const LONGEST_LABEL = 50;

/** What shows the records after those of this page. */
export interface PagingControl {
  /** A `button` replaces the records with the next ones, and `more` adds to them. Neither has an address. */
  kind: 'link' | 'button' | 'more';
  element: ElementNode;
  /** For a link that only its number tells from the others: the numbers that it stands among. */
  pager?: Pager;
}

const namesOf = ({ attrs }: ElementNode): string[] =>
  attrs.flatMap(({ name, value }) => (NAMING_ATTRIBUTES.includes(name) ? wordsOf(splitCamelCase(value)) : []));

function namesAround(element: ElementNode): string[] {
  const names: string[] = [];
  let above: ElementNode | undefined = element;
  for (let level = 0; above && above.tag !== 'body' && level < LEVELS_NAMED; level++, above = above.parent)
    names.push(...namesOf(above));
  return names;
}

const isOff = (control: ElementNode): boolean =>
  [control, control.parent ?? control].some(
    (element) =>
      attribute(element, 'disabled') !== undefined ||
      attribute(element, 'aria-disabled') === 'true' ||
      namesOf(element).some((name) => name === 'disabled' || name === 'inactive'),
  );

/** A last page often keeps its link, leading nowhere or to itself. */
export function addressOf(link: ElementNode): string | undefined {
  const href = attribute(link, 'href')?.trim() ?? '';
  const [address] = /^($|#|javascript:)/i.test(href) ? [] : absoluteUrl(link, href).split('#');
  return address === link.page.url ? undefined : address;
}

/** What a person reads on a control, or hears of it. */
function labelsOf(control: ElementNode): string[] {
  const parts = [control, ...descendants(control).filter(isElement)];
  const spoken = parts.flatMap((part) => ['aria-label', 'title', 'alt'].map((name) => attribute(part, name)));
  const value = control.tag === 'input' ? attribute(control, 'value') : undefined;
  return distinct([textOf(control), textOf(control, true), value, ...spoken]).flatMap((label) => label || []);
}

/** The names of a control, of its icon, and of the box that holds nothing else. */
function ownNamesOf(control: ElementNode): string[] {
  const parts = [control, ...descendants(control).filter(isElement)];
  const box = control.parent?.children.filter(isElement).length === 1 ? [control.parent] : [];
  const pictures = parts.map(
    (part) => /[^/]*(?=\.\w+$)/.exec(attribute(part, 'src')?.slice(-LONGEST_LABEL) ?? '')?.[0] ?? '',
  );
  return [...[...parts, ...box].flatMap(namesOf), ...pictures.flatMap((name) => wordsOf(splitCamelCase(name)))];
}

/** How plainly a control says that it leads this way: in words, by `rel`, by its name, or with an arrow. Else 0. */
function plainness(control: ElementNode, direction: Direction): number {
  const labels = labelsOf(control);
  const worded = labels.filter((label) => /\p{L}/u.test(label));
  if (worded.some((label) => label.length > LONGEST_LABEL) && !attribute(control, 'rel')) return 0;
  if (worded.some((label) => saysPaging(label, direction))) return 5;
  if (wordsOf(attribute(control, 'rel') ?? '').some((word) => saysPaging(word, direction)))
    return control.tag === 'a' ? 4 : 3;
  // Blogs call the link to older posts "previous" in their markup, and the one to newer posts "next".
  if (worded.some((label) => saysPaging(label, direction === 'next' ? 'previous' : 'next'))) return 0;
  const names = ownNamesOf(control);
  if (names.some((name) => saysPaging(name, direction))) return 2.5;
  if (names.some((name) => /^(last|first|end)$/.test(name))) return 0;
  const [label = ''] = labels;
  // Beside a single arrow, a double one leads to the end.
  if (saysPaging(label, direction)) return worded.length ? 0 : /^[^»«]$/.test(label) ? 2 : 1;
  const isIcon = !label && names.includes(direction === 'next' ? 'right' : 'left');
  return isIcon ? (names.includes('double') ? 1 : 2) : 0;
}

const controlsOn = perPage(({ elements }: Page): ElementNode[] =>
  elements.filter((element) => {
    if (element.tag === 'link') return /next|prev/i.test(attribute(element, 'rel') ?? '');
    const isControl = /^(a|button|input)$/.test(element.tag) || attribute(element, 'role') === 'button';
    return isControl && element.last - element.order <= MOST_NODES_IN_A_CONTROL && !isHidden(element);
  }),
);

const isAmongPaging = (control: ElementNode): boolean =>
  namesAround(control).some((name) => PAGING_NAME.test(name)) ||
  pagersOn(control.page).some(({ box }) => closest(control, (above) => above === box.parent));

/** Whether an address numbers a page or says where one starts. */
const countsPages = (address: string): boolean =>
  /(?:\b|_)(?:p|pg|pn|pag\w*|seite|start|offset|from|skip|cursor|after)[=/_-]?\d|page\w*=/i.test(address);

function turnsOther(control: ElementNode): boolean {
  const words = [...namesAround(control), ...ownNamesOf(control), ...labelsOf(control).flatMap(wordsOf)];
  return !countsPages(addressOf(control) ?? '') && words.some((word) => OTHER_TURNING.test(word));
}

/** The working controls that lead this way, the plainest first. */
function controlsLeading(direction: Direction): (page: Page) => ElementNode[] {
  return perPage((page: Page) => {
    const rated = controlsOn(page).flatMap((control) => {
      const rating = plainness(control, direction);
      if (!rating || isOff(control)) return [];
      const isPaging = isAmongPaging(control) || countsPages(addressOf(control) ?? '');
      return turnsOther(control) ? [] : [{ control, rating: rating + 3 * Number(isPaging) }];
    });
    return rated.sort((a, b) => b.rating - a.rating).map(({ control }) => control);
  });
}

const LEADING = { next: controlsLeading('next'), previous: controlsLeading('previous') };

function linkInJson({ elements }: Page, direction: Direction): ElementNode | undefined {
  const isAddress = (value: ElementNode): boolean =>
    jsonKindOf(value) === 'string' && /^(https?:|[/?])/.test(textOf(value));
  const keysOf = (value: ElementNode): string[] => [value, value.parent ?? value].map((one) => namesOf(one).join(' '));
  return (
    elements.find((value) => isAddress(value) && saysPaging(keysOf(value).join(' '), direction)) ??
    elements.find((value) => isAddress(value) && saysPaging(at(keysOf(value), 0), direction))
  );
}

/** A working link that the page itself says leads this way. */
export function pagingLinkOn(page: Page, direction: Direction): ElementNode | undefined {
  return page.isJson ? linkInJson(page, direction) : LEADING[direction](page).find(addressOf);
}

/** Blog software puts a `<link rel=next>` on front pages that have no second one. */
const showsPaging = ({ elements }: Page): boolean =>
  elements.some(
    (element) =>
      element.tag !== 'body' && /pagin|pager|paging|infinite|load-?more/i.test(attribute(element, 'class') ?? ''),
  );

function nextLinkOn(page: Page): PagingControl | undefined {
  const links = LEADING.next(page).filter((link) => addressOf(link) && (link.tag !== 'link' || showsPaging(page)));
  const pagers = pagersOn(page).filter(({ next }) => next && addressOf(next) && !turnsOther(next));
  const agrees = (link: ElementNode): boolean => pagers.some(({ next }) => next && addressOf(next) === addressOf(link));
  const isPlain = (link: ElementNode): boolean =>
    plainness(link, 'next') >= 2.5 && (isAmongPaging(link) || countsPages(addressOf(link) ?? ''));
  const link =
    links.find(agrees) ??
    (pagers.length
      ? links.find(isPlain)
      : links.find((one) => isPlain(one) || plainness(one, 'next') >= 3 || isAmongPaging(one)));
  if (link) return { kind: 'link', element: link };
  const pager = maxBy(pagers, ({ box }) => box.order);
  return pager?.next && { kind: 'link', element: pager.next, pager };
}

/** As in "Load more boots". A bare "More" before another word opens a menu. */
const saysLoadMore = (label: string): boolean =>
  label.length < LONGEST_LABEL && /\s/.test(phraseIn(label.replace(/\d+ /, ''), 'more') ?? '');

/** The link or button that leads on from a list that ends at the node with this `order`. None on a last page. */
export function nextControlOn(page: Page, listEnd = 0): PagingControl | undefined {
  const inJson = page.isJson && linkInJson(page, 'next');
  if (page.isJson) return inJson ? { kind: 'link', element: inJson } : undefined;
  const link = nextLinkOn(page);
  if (link) return link;
  const more = controlsOn(page).find(
    (control) =>
      control.order > listEnd &&
      control.order - listEnd < 4 * MOST_NODES_IN_A_CONTROL &&
      !isOff(control) &&
      labelsOf(control).some((label) =>
        countsPages(addressOf(control) ?? '')
          ? startsWithPhrase(label, 'more')
          : saysPaging(label, 'more') || saysLoadMore(label),
      ),
  );
  const address = more && addressOf(more);
  if (more && (!address || countsPages(address))) return { kind: address ? 'link' : 'more', element: more };
  const button = LEADING.next(page)
    .filter((control) => !addressOf(control) && control.tag !== 'link')
    .find((control) => isAmongPaging(control) || (plainness(control, 'next') === 5 && control.order > listEnd));
  return button && { kind: 'button', element: button };
}
