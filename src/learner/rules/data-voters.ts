import { at, groupBy } from '../../base/collections.js';
import { compileCut } from '../../filter/cut.js';
import type { DataVoter } from '../../filter/filter.js';
import { dataAt, dataKeys } from '../../page/meaning/structured-data.js';
import { textKey } from '../../text/spaces.js';
import { learnCut } from '../cuts/learn-cut.js';
import type { Lesson } from '../lesson.js';
import type { Mark } from '../marks/marks.js';
import { echoesName } from './costs.js';

/** What each source of stated values costs. Lower is sturdier. */
const COSTS = { schema: 0, head: 1, perLevel: 0.3, cut: 1.5, namesake: -1, aboutSite: 3, aboutPage: 0.5 };
const MOST_COST = 3;
/** A longer text only mentions the value. */
const LONGEST_TEXT_CUT = 160;
/** Publishing tools add these to every page. A more particular type describes what the page is about. */
const ABOUT_THE_PAGE = /^(\w*Page|\w*Article|BlogPosting|VideoObject)\./;
const ABOUT_THE_SITE =
  /^(WebSite|Organization|BreadcrumbList|ImageObject)\b|publisher|site.?name|application-name|^<meta author/i;

function voterFor(
  key: string,
  marks: readonly Mark[],
  { pattern, marks: all }: Lesson,
): { voter: DataVoter; cost: number }[] {
  const pages = [...groupBy(marks, ({ page }) => page)].map(([page, own]) => ({
    page,
    values: own.map(({ value }) => value),
    texts: dataAt(page, key, pattern.many).map(({ text }) => text),
  }));
  const holdsValues = pages.every(({ values, texts }) =>
    values.every((value) => texts.some((text) => textKey(text).includes(textKey(value)))),
  );
  if (!holdsValues) return [];
  const isSingle = pages.every(({ texts }) => texts.length === 1 && at(texts, 0).length <= LONGEST_TEXT_CUT);
  const cut = isSingle
    ? learnCut(
        pages.map(({ texts, values }) => ({ text: at(texts, 0), values })),
        [],
        pattern.many,
      )
    : {};
  if (!cut) return [];
  const apply = compileCut(cut);
  const statedOn = (page: Mark['page']): string[] =>
    dataAt(page, key, pattern.many).flatMap(({ text }) => apply(text).map(textKey));
  const agrees = pages.every(({ page, values }) => {
    const [stated, wanted] = [statedOn(page), new Set(values.map(textKey))];
    const hasNoOther = (pattern.many && !all.complete.has(page)) || stated.every((text) => wanted.has(text));
    return hasNoOther && [...wanted].every((value) => stated.includes(value));
  });
  const isDenied =
    all.negatives.some(({ page, value }) => statedOn(page).includes(textKey(value))) ||
    [...all.complete].some((page) => statedOn(page).length && !all.positives.some((mark) => mark.page === page));
  if (!agrees || isDenied) return [];
  const cost =
    (key.startsWith('<') ? COSTS.head : COSTS.schema + COSTS.perLevel * (key.split('.').length - 2)) +
    (cut.cut === undefined
      ? 0
      : COSTS.cut + Math.log2(at(at(pages, 0).texts, 0).length / at(marks, 0).value.length) / 2) +
    (echoesName(key.replace(/^\w+\./, ''), pattern) ? COSTS.namesake : 0) +
    (ABOUT_THE_SITE.test(key) ? COSTS.aboutSite : 0) +
    (ABOUT_THE_PAGE.test(key) ? COSTS.aboutPage : 0);
  return [{ voter: { data: key, ...cut }, cost }];
}

/** The JSON-LD, microdata, `<meta>` and `<title>` values that agree with the marks: the best of the body's and the head's. */
export function proposeDataVoters(marks: readonly Mark[], lesson: Lesson): DataVoter[] {
  if (lesson.pattern.isRecord || lesson.scopes.some(({ first }) => first.parent)) return [];
  const isOnlyStated = marks.every(({ places }) => !places.length);
  const agreeing = dataKeys(at(marks, 0).page)
    .flatMap((key) => voterFor(key, marks, lesson))
    .filter(({ cost }) => isOnlyStated || cost <= MOST_COST)
    .sort((a, b) => a.cost - b.cost);
  return [...groupBy(agreeing, ({ voter }) => voter.data.startsWith('<')).values()].map(
    (voters) => at(voters, 0).voter,
  );
}
