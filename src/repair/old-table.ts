import { at, distinct, groupBy, maxBy } from '../base/collections.js';
import type { Target } from '../filter/instance.js';
import { headingsAbove } from '../page/meaning/labels.js';
import { covers, type Span, spanOf } from '../page/span.js';
import { HEADING_TAGS } from '../page/tags.js';
import { textOf } from '../page/text.js';
import { columnsOf } from '../structure/columns.js';
import { listsAround } from '../structure/lists.js';
import { instancesOf, type Match } from '../wrapper/match.js';
import { isGroup, type Pattern } from '../wrapper/patterns.js';
import { byFirstNode, type Cell, isPage, shareOverlapping } from './cells.js';
import { stemsIn } from './traits.js';

const MOST_DECOYS = 24;

/** A column of the snapshots: what a field was, or a decoy that nobody extracts. */
export interface OldColumn {
  /** A decoy has none. */
  pattern?: Pattern;
  name: string;
  target: Target;
  cells: readonly Cell[];
  /** How many parent instances the cells come from. */
  scopes: number;
}

/** A parent instance on a snapshot, with what was matched in it. */
export interface OldRecord extends Span {
  children: readonly Match[];
}

export const withoutGroups = (patterns: readonly Pattern[]): Pattern[] =>
  patterns.flatMap((pattern) => (isGroup(pattern) ? withoutGroups(pattern.children) : pattern));

/** The fields' old values. A field of an inner list is read as a list of values. */
export function oldColumns(patterns: readonly Pattern[], records: readonly OldRecord[], many = false): OldColumn[] {
  return patterns.flatMap((pattern) => {
    if (pattern.isRecord) return oldColumns(pattern.children, records, many || pattern.many);
    const cells = records.flatMap((scope) =>
      instancesOf(scope.children, pattern.path).map(({ first, last, isRun, text }) => ({
        first,
        last,
        isRun,
        text,
        scope,
      })),
    );
    const target = { ...pattern, many: many || pattern.many };
    return { pattern, name: pattern.name, target, cells, scopes: records.length };
  });
}

function isTakenBy(field: OldColumn, { cells, target }: OldColumn): boolean {
  if (field.target.attribute !== target.attribute) return false;
  const own = field.cells.filter(({ first }) => first.page === at(cells, 0).first.page);
  // "Read more" and "Comments" lead to places on the page that the title links to.
  const keyOf = ({ text }: Cell): string => (target.attribute ? text.replace(/(?<=.)#[\w-]*$/, '') : text);
  const keys = new Set(own.map(keyOf));
  const repeated = cells.filter((cell) => keys.has(keyOf(cell)));
  return shareOverlapping(cells, own) >= 0.5 || repeated.length > cells.length * 0.8;
}

/** The rows in which a page's list of values stands. */
function rowsAround({ cells, target }: OldColumn, page: Span): readonly Span[] {
  const own = target.many ? cells.filter(({ scope }) => scope === page) : [];
  const lists = own.length > 1 ? listsAround(at(own, 0).first) : [];
  return lists.find(({ records }) => shareOverlapping(own, records) === 1)?.records ?? [];
}

const headingsOver = ({ first }: Span): string[] =>
  headingsAbove(first, spanOf(first.page.root)).map((title) => stemsIn(title).join());

/** Takes from a list the sections whose heading stood on the snapshots too, and had none of the records under it. */
export function sectionFilter(old: readonly Span[]): (records: readonly Span[]) => readonly Span[] {
  const own = new Set(old.flatMap(headingsOver));
  const others = distinct(old.map(({ first }) => first.page))
    .flatMap(({ elements }) => elements.filter(({ tag }) => HEADING_TAGS.has(tag)).map(spanOf))
    .filter((heading) => !old.some((record) => record.first.page === heading.first.page && covers(record, heading)))
    .map(({ first }) => stemsIn(textOf(first)).join());
  const decoys = new Set(others.filter((title) => title && !own.has(title)));
  return (records) => {
    const [first = [], ...later] = groupBy(records, (record) => record.first.parent).values();
    const isDecoy = (section: readonly Span[]): boolean =>
      headingsOver(at(section, 0)).some((title) => decoys.has(title));
    // A heading before the whole list may belong to something else.
    if (!later.length || isDecoy(first) || !later.some(isDecoy)) return records;
    return [first, ...later.filter((section) => !isDecoy(section))].flat().sort(byFirstNode);
  };
}

/** The columns that stood beside the fields. When a field leaves a site, one of these is the most like it. */
export function decoysBeside(fields: readonly OldColumn[], all: readonly OldRecord[]): OldColumn[] {
  const scopes = maxBy([...groupBy(all, ({ first }) => first.page).values()].reverse(), ({ length }) => length) ?? [];
  const page = isPage(scopes) ? at(scopes, 0) : undefined;
  const tables = page ? new Set(fields.map((field) => rowsAround(field, page))) : [scopes];
  return [...tables]
    .filter(({ length }) => length > 1)
    .flatMap((rows) =>
      columnsOf(rows)
        .filter(({ kind, attribute }) => kind !== 'list' && fields.some(({ target }) => target.attribute === attribute))
        .map(({ attribute, name, list, cells }) => ({
          name: name?.text ?? '',
          target: { many: Boolean(page ?? list), attribute, isRecord: false },
          cells: cells.flatMap((own, row) => own.map((cell) => ({ ...cell, scope: page ?? at(rows, row) }))),
          scopes: scopes.length,
        })),
    )
    .filter((decoy) => !fields.some((field) => isTakenBy(field, decoy)))
    .sort((a, b) => b.cells.length - a.cells.length)
    .slice(0, MOST_DECOYS);
}
