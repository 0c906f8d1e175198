import { sum } from '../base/collections.js';
import { quote } from '../base/wording.js';
import { jsonOf } from '../page/json/embedded.js';
import { LIST_TAG } from '../page/json/nodes.js';
import { describeNode } from '../page/markup.js';
import { textOf } from '../page/text.js';
import type { Page } from '../page/tree.js';
import { isHidden } from '../page/visibility.js';
import { phraseIn, startsWithPhrase } from '../text/phrases.js';
import { collapseSpaces } from '../text/spaces.js';
import type { Baseline, Layout } from '../wrapper/baseline.js';
import { sightingsOf } from './known-values.js';
import { holderOf, shareStanding, visibleText } from './layout.js';

/** The layout stands while this share of its landmarks does. */
const LEAST_STANDING = 0.6;
const LONGEST_NOTICE = 160;
/** Beyond this share of the list's text, something has taken its place. */
const MOST_TEXT_KEPT = 0.5;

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
  const isShort = Object.values(layouts).every(
    ({ text, listed }) =>
      visibleText(page).length < (text + listed) / 2 || (listed > 0 && visibleText(page).length <= text),
  );
  return isShort ? noticeOn(page, saysLoading) : undefined;
}

function evidenceIn(layout: Layout, page: Page, holders: readonly string[], items: number): string | undefined {
  if (shareStanding(layout, page) < LEAST_STANDING) return undefined;
  const surplus = visibleText(page).length - layout.text;
  const itemLength = layout.listed / items;
  // With as much text as the list had, the notice is about something else, such as the basket.
  const notice = surplus < Math.max(layout.listed * MOST_TEXT_KEPT, LONGEST_NOTICE) && noticeOn(page, saysNoItems);
  if (notice) return `the page says ${quote(notice)}`;
  const standing = page.elements.filter((element) => holders.includes(holderOf(element)));
  const [holder] = standing;
  if (holder) {
    const isBare = standing.every((element) => !textOf(element)) && surplus < layout.listed * MOST_TEXT_KEPT;
    if (isBare) return `${holderOf(holder)} holds nothing`;
  }
  const wasSubstance = layout.listed > layout.text / 2;
  return wasSubstance && Math.abs(surplus) < Math.max(itemLength / 2, 1) ? 'nothing has taken its place' : undefined;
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
  const known = Object.entries(patterns).flatMap(([other, { known = [] }]) =>
    `${other}.`.startsWith(`${path}.`) ? known : [],
  );
  if (sightingsOf(page, known).length > known.length / 4) return undefined;
  const all = Object.values(layouts);
  const items = sum(Object.values(patterns).map(({ holders, instances }) => (holders ? instances : 0))) / all.length;
  return all.map((layout) => evidenceIn(layout, page, holders, items)).find(Boolean);
}
