import { at, distinct, sum } from '../base/collections.js';
import { quote } from '../base/wording.js';
import { jsonOf } from '../page/json/embedded.js';
import { LIST_TAG } from '../page/json/nodes.js';
import { describeNode } from '../page/markup.js';
import { isHeaderRow } from '../page/meaning/header-rows.js';
import { BLOCK_TAGS } from '../page/tags.js';
import { textOf, textOfRun } from '../page/text.js';
import { closest, type ElementNode, type Page, type PageNode } from '../page/tree.js';
import { isHidden } from '../page/visibility.js';
import { phraseIn, startsWithPhrase } from '../text/phrases.js';
import { collapseSpaces } from '../text/spaces.js';
import type { Baseline, Layout } from '../wrapper/baseline.js';
import { isWithin } from '../wrapper/patterns.js';
import { sightingsOf } from './known-values.js';
import { holderOf, isMostlyList, landmarkOf, stands, visibleText } from './layout.js';
import { isMost } from './measures.js';

const LONGEST_NOTICE = 160;
const NAMED_EMPTY = /(^|[.#_-])(empty|no[-_]?(results?|items|data|records|rows|posts))($|[_-])/i;

interface List {
  holders: readonly string[];
  /** How many items a snapshot has. */
  items: number;
  /** Whether an item has several fields, and so cannot pass for a sentence. */
  hasFields: boolean;
}

const saysNoItems = (text: string): boolean => phraseIn(text, 'noItems') !== undefined;
const saysLoading = (text: string): boolean =>
  /^[\p{L} ]{1,32}(\.{3}|…)?$/u.test(text) && startsWithPhrase(text, 'loading');

function noticeOn({ nodes }: Page, says: (text: string) => boolean): string | undefined {
  for (const node of nodes) {
    const text = node.isText ? collapseSpaces(node.data) : '';
    if (text && text.length <= LONGEST_NOTICE && says(text) && !isHidden(node)) return text;
  }
  return undefined;
}

/** The notice of a page that a script has not finished drawing. */
export function loadingNotice(page: Page, { layouts }: Baseline): string | undefined {
  const { length } = visibleText(page);
  const isShort = Object.values(layouts).every(
    ({ text, listed }) => !isMost(length, text + listed) || (listed > 0 && length <= text),
  );
  return isShort ? noticeOn(page, saysLoading) : undefined;
}

/** One short sentence, and so no record: a single block of text that is no link, with at most some words set off. */
function isSentence(element: PageNode): boolean {
  const inside = element.page.nodes.slice(element.order, element.last + 1);
  const texts = inside.filter((node) => node.isText && node.data.trim() && !isHidden(node));
  const isBlock = ({ tag }: ElementNode): boolean => BLOCK_TAGS.has(tag) || tag === 'td';
  const blocks = distinct(texts.map((text) => closest(text, isBlock)));
  const isPlain = texts.every((text, index) => index % 2 === 1 || text.parent === at(texts, 0).parent);
  const [first] = texts;
  return (
    first !== undefined &&
    blocks.length === 1 &&
    isPlain &&
    !closest(first, ({ tag }) => tag === 'a') &&
    textOf(element).length <= LONGEST_NOTICE
  );
}

/** A notice in any language. `contents` is what the list's element holds now, if that is still there. */
function sentenceInPlace(
  page: Page,
  list: List,
  contents: PageNode[] | undefined,
  surplus: number,
): PageNode | undefined {
  const named = page.elements.find((element) => NAMED_EMPTY.test(landmarkOf(element)) && isSentence(element));
  if (named || !list.hasFields) return named;
  if (contents) return contents.length === 1 ? contents.find(isSentence) : undefined;
  const outer = list.holders.map((holder) => holder.split(' > ')[0]);
  return page.elements.find(
    (element) =>
      element.tag === 'p' &&
      outer.includes(landmarkOf(element.parent ?? element)) &&
      surplus <= textOf(element).length + 1 &&
      surplus > -LONGEST_NOTICE &&
      isSentence(element),
  );
}

function evidenceIn(layout: Layout, page: Page, list: List): string | undefined {
  if (!stands(layout, page)) return undefined;
  const surplus = visibleText(page).length - layout.text;
  // With as much text as the list had, the items are there in another form, and a notice is about something else.
  const isReplaced = surplus > layout.listed / 2;
  if (isReplaced && surplus >= LONGEST_NOTICE) return undefined;
  const notice = noticeOn(page, saysNoItems);
  if (notice) return `the page says ${quote(notice)}`;
  const standing = page.elements.filter((element) => list.holders.includes(holderOf(element)));
  // A list in a closed tab has its items, though they cannot be seen.
  const contents = standing.flatMap((holder) =>
    holder.children.filter((node) => textOfRun(node, node, isHidden(holder)) && !isHeaderRow(node)),
  );
  const [holder] = standing;
  if (holder && !contents.length && !isReplaced) return `${holderOf(holder)} holds nothing`;
  const sentence = sentenceInPlace(page, list, holder ? contents : undefined, surplus);
  if (sentence) return `the page says ${quote(textOf(sentence))}`;
  const itemLength = layout.listed / list.items;
  return isMostlyList(layout) && Math.abs(surplus) < itemLength / 2 ? 'nothing has taken its place' : undefined;
}

function emptyArray(page: Page, holders: readonly string[]): string | undefined {
  const arrays = jsonOf(page).elements.filter(
    (element) => element.tag === LIST_TAG && holders.includes(holderOf(element)),
  );
  const [first] = arrays;
  return first && arrays.every(({ children }) => !children.length)
    ? `${describeNode(first)} is an empty array`
    : undefined;
}

/** Why a list without instances is empty and not lost: the layout stands, and its items are not there in another form. */
export function whyEmpty(page: Page, path: string, { layouts, patterns }: Baseline): string | undefined {
  const { holders = [] } = patterns[path] ?? {};
  if (holders.some((holder) => holder.includes(LIST_TAG))) return emptyArray(page, holders);
  const known = Object.entries(patterns).flatMap(([other, { known = [] }]) => (isWithin(other, path) ? known : []));
  if (!isMost(known.length - sightingsOf(page, known).length, known.length)) return undefined;
  const all = Object.values(layouts);
  const items = sum(Object.values(patterns).map(({ holders, instances }) => (holders ? instances : 0))) / all.length;
  const hasFields = Object.keys(patterns).filter((other) => other.startsWith(`${path}.`)).length > 1;
  return all.map((layout) => evidenceIn(layout, page, { holders, items, hasFields })).find(Boolean);
}
