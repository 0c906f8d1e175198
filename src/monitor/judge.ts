import { quote } from '../base/wording.js';
import { tryCompileCss } from '../page/css.js';
import { type Trace, tracesOf } from '../page/trace.js';
import type { Page } from '../page/tree.js';
import { isUrlAttribute } from '../page/urls.js';
import { selectorKind } from '../wrapper/access/locator.js';
import { placeholdersIn } from '../wrapper/access/params.js';
import type { Baseline } from '../wrapper/baseline.js';
import type { Warning } from '../wrapper/data.js';
import type { LearnedPattern } from '../wrapper/learned.js';
import type { LearnedWrapper, Match } from '../wrapper/match.js';
import { isGroup, type Pattern } from '../wrapper/patterns.js';
import { loadingNotice, whyEmpty } from './empty-list.js';
import { obstacleOf } from './obstacles.js';
import { directionOf } from './paging.js';
import { isList, type Reading, readingsOf } from './readings.js';
import type { Case } from './signals/case.js';
import { signalOf } from './signals.js';
import { baselineFor } from './templates.js';
import { type Judgement, type PageAnswer, pageVerdict } from './verdict.js';

const ANSWERED: PageAnswer = { status: 200, headers: {} };

const NEVER_LEARNED = 'it finds nothing, as none of its examples fits. Fix them in wrapper.yaml, and learn again';

function wasNeverLearned(pattern: Pattern, taught: LearnedPattern | undefined): boolean {
  const hasExamples = ({ definition, children }: Pattern): boolean =>
    Boolean(definition.examples?.some(({ value, select }) => [value ?? select ?? []].flat().length)) ||
    children.some(hasExamples);
  return !taught?.filters.length && !pattern.definition.rule && hasExamples(pattern);
}

/** A check takes a page as it stands, but `extract` would wait for this element in vain. */
function unmetReady(ready: string | undefined, page: Page): Warning[] {
  const isReady = page.rendered && ready && selectorKind(ready) === 'css' ? tryCompileCss(ready) : undefined;
  if (!ready || !isReady || placeholdersIn(ready).length || page.elements.some((element) => isReady(element)))
    return [];
  return [
    { code: 'not-ready', pattern: '', message: `Nothing matches ${quote(ready)}. Change "ready" in wrapper.yaml.` },
  ];
}

/** The verdict on a page whose patterns find nothing because there is nothing yet, or nothing to list. */
function harmlessAbsence(
  page: Page,
  { problems, warnings }: Judgement,
  readings: ReadonlyMap<string, Reading>,
  baseline: Baseline,
): Judgement | undefined {
  if (!problems.some(({ code }) => code === 'missing')) return undefined;
  const loading = page.rendered && loadingNotice(page, baseline);
  if (loading)
    return pageVerdict('unreachable', 'still-loading', `The page was not drawn in time: it says ${quote(loading)}.`);
  const empty: Warning[] = [];
  for (const { code, pattern } of problems) {
    const reading = readings.get(pattern);
    if (code !== 'missing' || !reading) return undefined;
    const reason = isList(reading) && whyEmpty(page, pattern, baseline);
    if (reason) empty.push({ code: 'empty-list', pattern, message: `no items; the layout stands, and ${reason}` });
    // An empty list has no next page to link to.
    else if (!isUrlAttribute(reading.pattern.attribute ?? '')) return undefined;
  }
  return empty.length ? { verdict: 'empty', problems: empty, warnings } : undefined;
}

function casesOf(
  { definition, learned }: LearnedWrapper,
  page: Page,
  readings: ReadonlyMap<string, Reading>,
  baseline: Baseline | undefined,
): Case[] {
  const layouts = Object.values(baseline?.layouts ?? {});
  const parentOf = ({ path, name }: Pattern): string => path.slice(0, -name.length);
  const cases = [...readings.values()]
    .filter(({ pattern }) => !isGroup(pattern))
    .map(
      ({ pattern, matches, found, filled }): Case => ({
        pattern,
        matches,
        found,
        filled,
        page,
        layouts,
        baseline: baseline?.patterns[pattern.path],
        format: { ...learned.patterns[pattern.path]?.format, locale: definition.locale },
        isFollowed: definition.crawl?.follow?.[pattern.path] !== undefined,
        siblings: () =>
          cases.filter((other) => other.pattern !== pattern && parentOf(other.pattern) === parentOf(pattern)),
      }),
    );
  return cases;
}

/** Each pattern may be absent, as some snapshot lacks it, but no snapshot lacks them all. */
function nothingAtAll(cases: readonly Case[]): Warning[] {
  if (cases.some(({ filled }) => filled)) return [];
  const expected = cases.filter(
    ({ pattern, baseline, isFollowed }) =>
      baseline?.instances &&
      !(isFollowed || baseline.turns || directionOf(pattern)) &&
      pattern.definition.required !== false &&
      pattern.definition.min !== 0,
  );
  const [list] = expected.filter(isList);
  const one = list ?? expected[0];
  return one
    ? [{ code: 'missing', pattern: one.pattern.path, message: 'nothing found, and no other pattern has a value' }]
    : [];
}

/**
 * Judges a page that has no expected data, by what the wrapper matched on it. A healthy page costs next to nothing.
 * If every problem has the code `shape-changed`, the layout stands and only the values look different.
 */
export function judgePage(
  { definition, learned }: LearnedWrapper,
  page: Page,
  matches: readonly Match[],
  answer: PageAnswer = ANSWERED,
): Judgement {
  const readings = readingsOf(matches);
  const baseline = learned.baseline && baselineFor(page, readings, learned.baseline);
  const [problems, warnings]: [Warning[], Warning[]] = [[], []];
  const cases = casesOf({ definition, learned }, page, readings, baseline);
  for (const one of cases) {
    const { path } = one.pattern;
    const taught = learned.patterns[path];
    if (wasNeverLearned(one.pattern, taught)) {
      problems.push({ code: 'example-unfit', pattern: path, message: NEVER_LEARNED });
      continue;
    }
    // An example that was left out matters where the others find nothing.
    for (const doubt of taught?.doubts ?? [])
      if (doubt.code !== 'example-unfit' || one.filled < one.matches.length)
        warnings.push({ code: doubt.code, pattern: path, message: doubt.message });
    const signal = signalOf(one);
    if (signal)
      (signal.isEarly ? warnings : problems).push({ code: signal.code, pattern: path, message: signal.message });
  }
  if (!problems.length) problems.push(...nothingAtAll(cases));
  const traced = (...codes: Trace['code'][]): Warning[] =>
    tracesOf(page).flatMap(({ code, message }) => (codes.includes(code) ? { code, pattern: '', message } : []));
  const noResults = traced('no-results').map((trace) => ({ ...trace, code: 'empty-list' }));
  problems.unshift(...traced('step-failed', 'cut-short'));
  warnings.push(...traced('stopped-early'));
  if (!problems.length && !noResults.length)
    problems.push(...[...unmetReady(definition.ready, page), ...traced('not-ready')].slice(0, 1));
  // Where the snapshots have taught no layout, what the browser saw is all that there is to go by.
  const isEmpty = noResults.length > 0 && problems.every(({ code }) => code === 'missing' && !baseline);
  const judgement: Judgement = { verdict: problems.length ? 'changed' : 'ok', problems, warnings };
  return (
    obstacleOf(page, answer, problems.length > 0, baseline) ??
    (baseline && harmlessAbsence(page, judgement, readings, baseline)) ??
    (isEmpty ? { verdict: 'empty', problems: noResults, warnings } : judgement)
  );
}
