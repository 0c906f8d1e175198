import { at, countBy, distinct, maxBy, mean, median, spread, sum } from '../../../base/collections.js';
import { perPage } from '../../../page/derived.js';
import { isSetAsLabel } from '../../../page/meaning/labels.js';
import { isBelowHeader } from '../../../page/meaning/tables.js';
import { covers, type Span, spanOf } from '../../../page/span.js';
import {
  attribute,
  childElements,
  closest,
  type ElementNode,
  elementOf,
  type Page,
  type PageNode,
} from '../../../page/tree.js';
import { isHighlight } from '../../../structure/highlights.js';
import { listsIn, listsOn, recordAround } from '../../../structure/lists.js';
import { HAS_WORD } from '../../../text/words.js';
import { type Option, ranked, type Signs } from '../choice.js';
import {
  amountIn,
  isInFrame,
  isWeighed,
  lettersOn,
  mainHeadingOf,
  ownLettersIn,
  textsBetween,
  waitingTablesOn,
} from '../measures.js';
import { WEIGHTS } from '../weights.js';

const MOST_LISTS_WEIGHED = 60;
const MOST_GROUPS_OFFERED = 3;
const MOST_RECORDS_READ = 24;
const MOST_NODES_READ = 400;
/** A short list under a long text is hardly less likely for that text being longer still. */
const LEAST_SHARE = 0.05;

type Records = readonly Span[];

interface Candidate {
  records: Records;
  letters: number;
  /** For one group of a longer list: its share of that list's records. */
  shareOfWhole?: number;
}

/** A reply lies inside its comment, and counts once. */
function lettersIn(records: Records): number {
  let [letters, end] = [0, -1];
  for (const record of records) {
    if (record.first.order > end) letters += amountIn(record, 'letters');
    end = Math.max(end, record.last.last);
  }
  return letters;
}

/** 1 if all are the same, and near 0 if they are of any size. */
function evenness(sizes: readonly number[]): number {
  const middle = median(sizes) + 1;
  return mean(sizes.map((size) => Math.min(size + 1, middle) / Math.max(size + 1, middle)));
}

function textsIn({ first, last }: Span): PageNode[] {
  const nodes = first.page.nodes.slice(first.order, Math.min(last.last + 1, first.order + MOST_NODES_READ));
  return nodes.filter((node) => node.isText && HAS_WORD.test(node.data) && isWeighed(node));
}

/** A row of a table of facts, such as "Weight: 2 kg". */
function isFact(record: Span): boolean {
  const [label, ...values] = textsIn(record);
  return (
    label?.isText === true && values.length < 3 && isSetAsLabel(label) && !closest(label, ({ tag }) => tag === 'a')
  );
}

/** Rows that open with "Name", "Date", "Name", "Date" are the facts of another list's records. */
function areFactsOf({ records }: Candidate, others: readonly Candidate[]): boolean {
  if (!spread(records, 5).every(isFact)) return false;
  const labels = countBy(
    records,
    (record) => textsIn(record).flatMap((text) => (text.isText ? text.data.trim() : []))[0],
  );
  const turns = maxBy(labels.values(), Number) ?? 0;
  return (
    labels.size > 1 &&
    labels.size * 2 <= records.length &&
    others.some(
      (other) =>
        other.records.length === turns &&
        spread(records, 5).every(({ first }) => recordAround(other.records, first) >= 0),
    )
  );
}

/** The tags between a text and its record. */
function placeOf(text: PageNode, record: Span): string {
  let place = '';
  for (let above = text.parent; above && above.order >= record.first.order; above = above.parent)
    if (!isHighlight(above)) place += `${above.tag} `;
  return place;
}

/** How alike the records are built. */
function structureSigns(sample: Records): Signs {
  const texts = sample.map(textsIn);
  const places = texts.map((own, index) => new Set(own.map((text) => placeOf(text, at(sample, index)))));
  const uses = countBy(
    places.flatMap((own) => [...own]),
    String,
  );
  const usual = [...uses].filter(([, count]) => count > sample.length * 0.7);
  const openings = countBy(places, (own) => [...own][0]);
  return {
    sameMake: mean(
      places.map((own) => mean([...own].map((place) => ((uses.get(place) ?? 1) - 1) / (sample.length - 1)))),
    ),
    sameOpening: ((maxBy(openings.values(), Number) ?? 1) - 1) / (sample.length - 1),
    logPlaces: Math.log(1 + Math.min(usual.length, 6)),
  };
}

/** How a list lies in, or around, the other lists that have much of the same text. */
function nestingSigns(own: Candidate, all: readonly Candidate[]): Signs {
  const holds = (outer: Candidate, inner: Candidate): boolean =>
    inner.records.length > outer.records.length &&
    spread(inner.records, 5).every((record) => {
      const around = outer.records[recordAround(outer.records, record.first)];
      return around !== undefined && covers(around, record);
    });
  const isOneEach = ({ records }: Candidate): boolean => {
    const around = spread(own.records, 9).map(({ first }) => recordAround(records, first));
    return !around.includes(-1) && new Set(around).size === around.length;
  };
  const typical = ({ records }: Candidate, measure: 'headings' | 'links'): number =>
    median(spread(records, 9).map((one) => amountIn(one, measure)));
  const isRich = ({ records }: Candidate): boolean =>
    mean(spread(records, 9).map((one) => amountIn(one, 'texts'))) >= 2.5;
  const inner = all.filter((other) => holds(own, other) && isRich(other));
  const outer = all.filter((other) => other.records.length >= 5 && holds(other, own));
  const wholes = all.filter(
    (other) =>
      other.letters > own.letters && Math.abs(other.records.length - own.records.length) <= 1 && isOneEach(other),
  );
  return {
    holdsRecords:
      maxBy(
        inner.map(({ letters }) => Math.min(1, letters / own.letters)),
        Number,
      ) ?? 0,
    liesInRecords: outer.length > 0,
    lacksTitles: wholes.some(
      (whole) =>
        typical(whole, 'headings') > typical(own, 'headings') || typical(whole, 'links') > typical(own, 'links'),
    ),
    isPartOfRecords: wholes.some(({ letters }) => letters > own.letters * 1.3),
  };
}

/** A list's share of the text, halfway between counting and not counting the menus and teasers around it. */
function shareOf({ records, letters }: Candidate): number {
  const { page } = at(records, 0).first;
  const besides = Math.max(0, ownLettersIn(spanOf(page.root)) - sum(records.map(ownLettersIn)));
  return mean([letters / lettersOn(page), letters / (letters + besides)]);
}

function signsOf(candidate: Candidate, all: readonly Candidate[], heading: ElementNode | undefined): Signs {
  const { records, letters, shareOfWhole } = candidate;
  const [{ first }, { last }] = [at(records, 0), at(records, records.length - 1)];
  const [sample, { page }, parent] = [spread(records, MOST_RECORDS_READ), first, first.parent ?? first.page.root];
  const amounts = (measure: Parameters<typeof amountIn>[1]): number[] => sample.map((one) => amountIn(one, measure));
  const shareWith = (measure: Parameters<typeof amountIn>[1]): number => mean(amounts(measure).map(Math.sign));
  const linked = sum(amounts('linkLetters')) / (sum(amounts('letters')) || 1);
  return {
    logShare: Math.log(shareOf(candidate) + LEAST_SHARE),
    few: 1 / (records.length - 1),
    logTexts: Math.log(1 + Math.min(median(amounts('texts')), 8)),
    oneText: mean(amounts('texts').map((count) => Number(count <= 1))),
    empty: 1 - shareWith('texts'),
    evenText: evenness(amounts('letters')),
    evenMarkup: evenness(sample.map((one) => one.last.last - one.first.order)),
    largest:
      (maxBy(
        records.map((one) => amountIn(one, 'letters')),
        Number,
      ) ?? 0) / letters,
    onlyLinks: linked ** 3,
    links: shareWith('links'),
    figures: shareWith('figures'),
    headings: shareWith('headings'),
    inMargin: isInFrame(parent),
    inMain: closest(parent, (above) => above.tag === 'main' || attribute(above, 'role') === 'main') !== undefined,
    beforeHeading: heading !== undefined && last.last < heading.order,
    lateness: lettersOn(page, first.order) / lettersOn(page),
    belowHeader: first.tag === 'tr' && isBelowHeader(elementOf(first)),
    cells: first.tag === 'td' || first.tag === 'th',
    runs: records.some(({ isRun }) => isRun),
    farFromHeading: heading && heading.order < first.order ? Math.log(1 + textsBetween(heading, first)) : 0,
    isList: true,
    leftOut: 1 - (shareOfWhole ?? 1),
    ...structureSigns(sample),
    ...nestingSigns(candidate, all),
  };
}

/** The page's lists and their largest groups, each with what speaks for and against its being the main one. */
export const listOptions = perPage((page: Page): Option<Records>[] => {
  const waiting = waitingTablesOn(page)
    .flatMap((table) => childElements(table).find(({ tag }) => tag === 'tbody') ?? [])
    .flatMap(listsIn);
  const candidates = distinct([...listsOn(page), ...waiting]).flatMap(({ records, groups }): Candidate[] => {
    const parts = (groups.length > 1 ? groups : [])
      .filter(({ length }) => length > 2)
      .map((own) => ({ records: own, letters: lettersIn(own), shareOfWhole: own.length / records.length }))
      .sort((a, b) => b.letters - a.letters);
    return [{ records, letters: lettersIn(records) }, ...parts.slice(0, MOST_GROUPS_OFFERED)];
  });
  const largest = candidates
    .filter(({ letters }) => letters > 0)
    .sort((a, b) => b.letters - a.letters)
    .slice(0, MOST_LISTS_WEIGHED);
  const weighed = largest.filter((candidate) => !areFactsOf(candidate, largest));
  const heading = mainHeadingOf(page);
  return weighed.map((candidate) => ({ option: candidate.records, signs: signsOf(candidate, weighed, heading) }));
});

/** The records of each list on a page, the main list first. A list that lies in or around a better one is left out. */
export function rankedLists(page: Page): Records[] {
  const lists: Records[] = [];
  const liesIn = (inner: Records, outer: Records): boolean =>
    mean(spread(inner, 9).map(({ first }) => Number(recordAround(outer, first) >= 0))) > 0.5;
  for (const { option } of ranked(listOptions(page), WEIGHTS.list))
    if (!lists.some((better) => liesIn(option, better) || liesIn(better, option))) lists.push(option);
  return lists;
}
