import { at, getOrAdd, groupBy } from '../base/collections.js';
import { quote } from '../base/wording.js';
import type { Filter } from '../filter/filter.js';
import type { Instance } from '../filter/instance.js';
import { isTaken } from '../filter/tally.js';
import { covers, overlaps, type Span } from '../page/span.js';
import type { Page } from '../page/tree.js';
import { textKey } from '../text/spaces.js';
import { compilePattern } from '../wrapper/match.js';
import type { Pattern } from '../wrapper/patterns.js';
import type { Lesson } from './lesson.js';
import { assignMarks, scopeFinder } from './marks/assign.js';
import { inOneColumn, tableOf, withoutNeighbours } from './marks/field-columns.js';
import { describeMark } from './marks/locate.js';
import type { Example, Fault, Mark, Marks, Place } from './marks/marks.js';
import { placings } from './marks/places.js';
import { learnFilters } from './rules/learn-filters.js';
import { rulesOut } from './rules/training-set.js';

export interface Task extends Omit<Lesson, 'examples' | 'table'> {
  /** The parent instances that hold the parent's own marks. */
  preferred: ReadonlySet<Span>;
}

const faultAt = (pattern: Pattern, mark: Mark, code: string, message: string, next: string): Fault => ({
  code,
  pattern: pattern.path,
  keyPath: mark.keyPath,
  message: `${describeMark(mark)} ${message}`,
  next,
});

/** Puts each mark into its parent instance, and leaves out those that cannot be right. */
export function examplesOf({ pattern, marks, scopes, preferred }: Task): { examples: Example[]; faults: Fault[] } {
  const faults: Fault[] = [];
  const leaveOut = (mark: Mark, code: string, message: string, next: string): never[] => {
    faults.push(faultAt(pattern, mark, code, message, next));
    return [];
  };
  const wholesOf = ({ places }: Mark): Place[] => places.filter(({ isWhole }) => isWhole);
  // In a list of whole texts, a value inside a longer text is a mere mention.
  const wantsWholes =
    pattern.many &&
    !scopes[0]?.first.parent &&
    marks.positives.filter((mark) => wholesOf(mark).length).length * 2 > marks.positives.length;
  const allowed = marks.positives.flatMap((mark) => {
    const free = wantsWholes ? wholesOf(mark) : [];
    const places = (free.length ? free : mark.places).filter(
      (place) => !marks.negatives.some((negative) => rulesOut(negative, { ...place, text: mark.value }, pattern)),
    );
    if (places.length || !mark.places.length) return places.length ? [{ ...mark, places }] : [];
    return leaveOut(mark, 'examples-conflict', 'is both an example and a negative.', 'Remove one of the two.');
  });
  const scopesOn = groupBy(scopes, ({ first }) => first.page);
  const assigned = [...groupBy(allowed, ({ page }) => page)].flatMap(([page, own]) => {
    const onPage = scopesOn.get(page) ?? [];
    return assignMarks(own, { scopes: onPage, find: scopeFinder(onPage), preferred, many: pattern.many });
  });
  const inside = new Set(assigned.map(({ mark }) => mark));
  for (const mark of allowed.filter((mark) => !inside.has(mark))) {
    leaveOut(
      mark,
      'example-outside-parent',
      'is not inside any instance of the parent pattern.',
      'Mark the parent around it, or move the pattern up a level.',
    );
  }
  const firstIn = new Map<Span, Mark>();
  const examples = assigned.flatMap((example) => {
    const first = getOrAdd(firstIn, example.scope, () => example.mark);
    const isSame = pattern.isRecord
      ? at(first.places, 0).first === at(example.places, 0).first
      : textKey(first.value) === textKey(example.mark.value);
    if (pattern.many || isSame) return [example];
    const message = `and ${describeMark(first)} are both examples in one ${example.scope.first.parent ? 'record' : 'page'}, and the pattern takes one.`;
    return leaveOut(
      example.mark,
      'examples-conflict',
      message,
      'Add "many: true" to the pattern, or remove one of the two.',
    );
  });
  return { examples, faults };
}

function gives({ mark, places }: Example, found: Instance, pattern: Pattern): boolean {
  if (pattern.isRecord)
    return places.some((place) => place.first === found.first || (!mark.isExact && covers(found, place)));
  return (
    textKey(found.text) === textKey(mark.value) && (!mark.isExact || !pattern.many || overlaps(at(places, 0), found))
  );
}

/** Runs the filters on the snapshots, and names each mark that they do not honour. */
export function misfits(
  filters: readonly Filter[],
  { pattern, marks, scopes }: Task,
  examples: readonly Example[],
): Fault[] {
  const elect = compilePattern(pattern, filters);
  const pages = new Set([...marks.positives, ...marks.negatives].map(({ page }) => page).concat([...marks.complete]));
  const foundIn = new Map(
    scopes.filter(({ first }) => pages.has(first.page)).map((scope) => [scope, elect(scope).filter(isTaken)]),
  );
  const found = [...foundIn.values()].flat();
  const next = 'Check the other examples of this pattern for one that contradicts it, or pin the pattern with "rule".';
  const byText = new Map([...foundIn].map(([scope, own]) => [scope, groupBy(own, ({ text }) => textKey(text))]));
  const isFound = (example: Example): boolean => {
    const alike = byText.get(example.scope)?.get(pattern.isRecord ? '' : textKey(example.mark.value));
    return alike?.some((one) => gives(example, one, pattern)) ?? false;
  };
  const isStated = ({ page, value }: Mark): boolean =>
    found.some(({ first, text }) => first.page === page && textKey(text) === textKey(value));
  const missed = [
    ...examples.filter((example) => !isFound(example)).map(({ mark }) => mark),
    ...marks.positives.filter((mark) => !mark.places.length && !isStated(mark)),
  ];
  const admitted = marks.negatives.filter((negative) => found.some((one) => rulesOut(negative, one, pattern)));
  return [
    ...missed.map((mark) =>
      faultAt(
        pattern,
        mark,
        'cannot-fit',
        pattern.definition.rule
          ? 'is an example that the rule does not find.'
          : 'cannot be told apart from the nodes that should not match.',
        next,
      ),
    ),
    ...admitted.map((mark) =>
      faultAt(pattern, mark, 'cannot-fit', 'is a negative that cannot be told from the examples.', next),
    ),
    ...[...marks.complete].flatMap((page) => unlisted(page, found, marks, pattern)),
  ];
}

function unlisted(page: Page, found: readonly Instance[], { positives }: Marks, pattern: Pattern): Fault[] {
  const listed = positives.filter((mark) => mark.page === page);
  const values = new Set(listed.map(({ value }) => textKey(value)));
  const isListed = (one: Instance): boolean =>
    pattern.isRecord
      ? listed.some(({ places }) => places.some((place) => covers(one, place)))
      : values.has(textKey(one.text));
  const extra = found.find((one) => one.first.page === page && !isListed(one));
  if (!extra) return [];
  const message = `${pattern.isRecord ? 'a record' : quote(extra.text)} cannot be told from the examples, though "all" says that the page has no other.`;
  return [
    {
      code: 'cannot-fit',
      pattern: pattern.path,
      keyPath: listed[0]?.entry ?? pattern.keyPath,
      message,
      next: 'Add it to the examples, or remove "all".',
    },
  ];
}

/** Learns one pattern's filters. They give every example and no negative, except those that the faults name. */
export function learnPattern(task: Task): { filters: Filter[]; faults: Fault[] } {
  const { examples, faults } = examplesOf(task);
  const table = tableOf(task.scopes, examples);
  const aligned = inOneColumn(examples, table) ?? examples;
  const chosen = examples.length ? at(placings(aligned, task.pattern, task.neighbours), 0).examples : [];
  const isText = !task.pattern.attribute && !task.pattern.isRecord;
  const placed = table && isText ? withoutNeighbours(chosen, task.neighbours, table) : chosen;
  const attempt = (isThorough: boolean): { filters: Filter[]; unfit: Fault[] } => {
    const filters = learnFilters({ ...task, examples: placed, table }, isThorough);
    return { filters, unfit: misfits(filters, task, examples) };
  };
  const voted = attempt(false);
  const exact = voted.unfit.length ? attempt(true) : voted;
  const { filters, unfit } = exact.unfit.length < voted.unfit.length ? exact : voted;
  return { filters, faults: [...faults, ...unfit] };
}
