import { at, getOrAdd } from '../base/collections.js';
import { featuresIn } from '../filter/decision-tree.js';
import type { Filter } from '../filter/filter.js';
import { isTaken } from '../filter/tally.js';
import { LOOK_PROPERTIES } from '../page/frozen.js';
import { covers, type Span, spanOf } from '../page/span.js';
import type { Page } from '../page/tree.js';
import { fingerprint, markedSnapshots } from '../wrapper/fingerprint.js';
import type { WrapperDefinition } from '../wrapper/format.js';
import { FILTERS_VERSION, type Learned, type LearnedPattern } from '../wrapper/learned.js';
import { compilePattern } from '../wrapper/match.js';
import { isGroup, isInferred, type Pattern, patternTree } from '../wrapper/patterns.js';
import { inferValueFormat } from '../wrapper/values/format.js';
import { withoutNoise } from '../wrapper/without-noise.js';
import { tasksByMedium } from './learn-json.js';
import { examplesOf, learnPattern, misfits, type Task } from './learn-pattern.js';
import type { Field } from './marks/hypothesis.js';
import { viewsFor } from './marks/json-marks.js';
import { locateMarks, type Snapshots } from './marks/locate.js';
import type { Fault, Marks } from './marks/marks.js';
import { inferRecords } from './marks/records.js';

export interface Learning {
  learned: Learned;
  /** The examples that were left out, and why. */
  faults: Fault[];
  /** The marks of each pattern, by its path. Those of an inferred record are inferred too. */
  marks: Map<string, Marks>;
}

/** Gives a pattern's filters. By default they are learned; a caller that has them already can pass them on. */
export type FilterSource = (task: Task) => { filters: Filter[]; faults: Fault[] };

class HierarchyLearner {
  readonly patterns: Record<string, LearnedPattern> = {};
  readonly faults: Fault[] = [];
  readonly marks = new Map<string, Marks>();

  constructor(
    private readonly views: ReadonlyMap<Pattern, Snapshots>,
    private readonly filtersFor: FilterSource,
  ) {}

  /** Records are inferred from the bottom up, since a list inside a record is one of its fields. */
  private marksOf(pattern: Pattern): Marks {
    return getOrAdd(this.marks, pattern.path, () => {
      const { marks, faults } = locateMarks(pattern, this.views.get(pattern) as Snapshots);
      this.faults.push(...faults);
      if (!pattern.many || pattern.definition.rule || !pattern.isRecord) return marks;
      // A page where only the fields are marked still shows what a record is.
      const isBare = (page: Page): boolean =>
        isInferred(pattern) || !marks.positives.some((mark) => mark.page === page);
      const fields = this.fieldsOf(pattern).map((field) => ({
        ...field,
        marks: field.marks.filter(({ page }) => isBare(page)),
      }));
      const { positives, listed } = inferRecords(fields, pattern.keyPath);
      return { ...marks, positives: [...marks.positives, ...positives], listed };
    });
  }

  private fieldsOf({ children }: Pattern): Field[] {
    return children.flatMap((child) =>
      isGroup(child)
        ? this.fieldsOf(child)
        : [
            {
              marks: this.marksOf(child).positives,
              many: child.many,
              isRecord: child.isRecord,
              attribute: child.attribute,
            },
          ],
    );
  }

  private filtersOf(whole: Task): Filter[] {
    return tasksByMedium(whole).flatMap(({ task, json }) => {
      const { filters, faults } = task.pattern.definition.rule ? checkFilters(task, []) : this.filtersFor(task);
      this.faults.push(...faults);
      return json ? filters.map((filter) => ({ json, ...filter })) : filters;
    });
  }

  /** Filters are learned from the top down, since a field is read inside its parent's instances. */
  learnLevel(patterns: readonly Pattern[], scopes: readonly Span[], preferred: ReadonlySet<Span>): void {
    for (const pattern of patterns) {
      if (isGroup(pattern)) {
        this.learnLevel(pattern.children, scopes, preferred);
        continue;
      }
      const marks = this.marksOf(pattern);
      const neighbours = patterns.flatMap((other) =>
        other === pattern || other.isRecord ? [] : this.marksOf(other).positives,
      );
      const filters = this.filtersOf({ pattern, marks, scopes, preferred, neighbours });
      const { type = 'text' } = pattern.definition;
      const elect = compilePattern(pattern, filters);
      const instances =
        pattern.isRecord || type !== 'text' ? scopes.flatMap((scope) => elect(scope).filter(isTaken)) : [];
      const format = inferValueFormat(
        [...marks.positives.map(({ value }) => value), ...instances.map(({ text }) => text)],
        type,
      );
      if (filters.length || format) this.patterns[pattern.path] = { filters, format };
      const isMarked = (instance: Span): boolean =>
        marks.positives.some(
          ({ page, places }) => page === instance.first.page && places.some((place) => covers(instance, place)),
        );
      if (pattern.isRecord) this.learnLevel(pattern.children, instances, new Set(instances.filter(isMarked)));
    }
  }
}

/** Keeps the given filters, or the pattern's rule, and names the marks that they do not honour. */
function checkFilters(task: Task, filters: Filter[]): ReturnType<FilterSource> {
  const { examples, faults } = examplesOf(task);
  return { filters, faults: [...faults, ...misfits(filters, task, examples)] };
}

function cleaned({ pages, select }: Snapshots): Snapshots {
  const twins = new Map([...pages].map(([name, page]) => [name, withoutNoise(page)]));
  return {
    pages: twins,
    select: (name, selector) =>
      select(name, selector).map((node) => (node.page.isJson ? node : at(twins.get(name)?.nodes ?? [], node.order))),
  };
}

function usesLooks({ filters }: LearnedPattern): boolean {
  const tests = filters.flatMap(({ voters }) =>
    voters.flatMap((voter) => ('tree' in voter ? featuresIn(voter.tree) : [])),
  );
  return tests.some(({ feature }) => (LOOK_PROPERTIES as string[]).includes(feature));
}

/** Learns the filters of every pattern from the snapshots that hold its examples. The same input gives the same result. */
export function learnWrapper(
  definition: WrapperDefinition,
  snapshots: Snapshots,
  filtersFor: FilterSource = learnPattern,
): Learning {
  const seen = definition.clean ? cleaned(snapshots) : snapshots;
  const names = markedSnapshots(definition, [...snapshots.pages.keys()]);
  const pages = new Map(names.map((name) => [name, seen.pages.get(name) as Page]));
  const tree = patternTree(definition);
  const learner = new HierarchyLearner(new Map(viewsFor(tree, seen, new Set(pages.values()))), filtersFor);
  learner.learnLevel(
    tree,
    [...pages.values()].map(({ root }) => spanOf(root)),
    new Set(),
  );
  const { patterns, faults, marks } = learner;
  const learnedFrom = fingerprint(definition, new Map([...pages].map(([name, { html }]) => [name, html])));
  const needsRendering = Object.values(patterns).some(usesLooks) || undefined;
  return { learned: { version: FILTERS_VERSION, learnedFrom, needsRendering, patterns }, faults, marks };
}

/** The examples that stored filters do not reproduce. Nothing is learned. */
export function unmetExamples(definition: WrapperDefinition, snapshots: Snapshots, { patterns }: Learned): Fault[] {
  return learnWrapper(definition, snapshots, (task) => checkFilters(task, patterns[task.pattern.path]?.filters ?? []))
    .faults;
}
