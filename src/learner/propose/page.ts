import { pagersOn } from '../../page/meaning/pagers.js';
import { nextControlOn, type PagingControl } from '../../page/meaning/paging.js';
import type { Page } from '../../page/tree.js';
import { ranked, scoreOf } from './choice.js';
import { besideGiven, type Given, holds } from './given.js';
import { isJsonList, listsInJson } from './json.js';
import { proposeList } from './list/fields.js';
import { listOptions, rankedLists } from './list/lists.js';
import type { Proposal } from './proposal.js';
import { thingSigns } from './thing/subject.js';
import { proposeThing } from './thing/thing.js';
import { WEIGHTS } from './weights.js';

const MOST_LISTS_OFFERED = 6;

export interface PageProposal {
  patterns: Proposal[];
  /** The page's lists, the likeliest first. */
  lists: Proposal[];
  /** The index of the one that `patterns` is made of. None for a page about one thing. */
  taken: number | undefined;
  paging: PagingControl | undefined;
  /** Whether it is so little that a script may draw the rest. */
  isThin: boolean;
}

interface Wishes {
  /** An index into `lists`. */
  list?: number | undefined;
  given?: readonly Given[];
}

function isAboutOneThing(page: Page): boolean {
  if (page.isJson) return !isJsonList(page);
  const [best] = ranked(listOptions(page), WEIGHTS.list);
  return !best || scoreOf(thingSigns(page), WEIGHTS.list) > best.score;
}

function statesSubject(page: Page): boolean {
  const { statesThings, statesArticle } = thingSigns(page);
  return Boolean(statesThings || statesArticle);
}

function listsOffered(page: Page): Proposal[] {
  if (page.isJson) return listsInJson(page, MOST_LISTS_OFFERED);
  const lists: Proposal[] = [];
  for (const records of rankedLists(page))
    if (lists.length < MOST_LISTS_OFFERED) lists.push(...[proposeList(records) ?? []].flat());
  return lists;
}

/** What a person would most likely want of a page: its main list and the way to its next page, or its one thing. */
export function proposePage(page: Page, { list, given = [] }: Wishes = {}): PageProposal {
  const lists = listsOffered(page);
  const shown = lists.findIndex((one) => given.some((field) => field.path.includes('.') && holds(one, field)));
  const isWished = list !== undefined || shown >= 0;
  const found = !isWished && isAboutOneThing(page) ? proposeThing([page]) : [];
  // Every page has a heading, so a name alone is no finding.
  const thing = found.length > 1 || page.isJson || statesSubject(page) ? found : [];
  const index = list ?? Math.max(shown, 0);
  const main = thing.length ? undefined : lists[index];
  const records = main?.cells.flat() ?? [];
  const options = page.isJson ? [] : listOptions(page);
  const signs = options.find(({ option }) => option.some(({ first }) => first === records[0]?.first))?.signs;
  const control = nextControlOn(page, records.at(-1)?.last.last);
  const isAside = Boolean(signs?.inMargin) && !isWished && !control;
  const isMenu = isAside && Number(signs?.oneText) > 0.5;
  // A thing's "next" is another thing, unless its pages are numbered.
  const isPaged = main ? !isMenu : control?.kind === 'link' && pagersOn(page).length > 0;
  return {
    patterns: isMenu ? [] : besideGiven(main ? [main] : thing, given),
    lists,
    taken: main && !isMenu ? index : undefined,
    paging: isPaged ? control : undefined,
    isThin: main ? isAside : thing.length < 2,
  };
}
