import { distinct, groupBy } from '../../base/collections.js';
import type { Span } from '../../page/span.js';
import { commonAncestor, descendants, type PageNode } from '../../page/tree.js';
import { kindClasses } from '../../structure/kinds.js';
import type { Learned, PatternDoubt } from '../../wrapper/learned.js';
import { allMatches, type Match } from '../../wrapper/match.js';
import { isInferred, type Pattern } from '../../wrapper/patterns.js';
import type { Fault } from '../marks/marks.js';
import { signatureOf } from '../rules/signature.js';

/** Whether the element around some fields has a twin beside it, which holds an element like each of theirs. */
function hasTwin(fields: readonly PageNode[], scope: Span): boolean {
  const box = fields.reduce(commonAncestor);
  const wanted = fields.map((node) => signatureOf(node, scope));
  if (box.order <= scope.first.order || !kindClasses(box).length || distinct(wanted).length < 2) return false;
  const isTwin = (other: PageNode): boolean => {
    const held = new Set(descendants(other).map((node) => signatureOf(node, scope)));
    return wanted.every((signature) => held.has(signature));
  };
  return box.parent?.children.some((other) => other !== box && isTwin(other)) ?? false;
}

/** A record in which two of its single fields repeat together is a group of records, and loses all but the first. */
function tooLarge(pattern: Pattern, matches: readonly Match[]): PatternDoubt[] {
  const record = matches[0]?.found[0];
  if (!record || !pattern.many || !isInferred(pattern)) return [];
  const fields = record.children.flatMap(({ pattern: { many, isRecord }, found: [one] }) =>
    one && !many && !isRecord ? one.first : [],
  );
  if (!fields.some((field, index) => fields.slice(0, index).some((other) => hasTwin([other, field], record))))
    return [];
  return [{ code: 'record-too-large', message: 'Each record seems to hold several, and gives only the first.' }];
}

/** Two fields whose examples are equal may have been given one place, though the page shows the value twice. */
function samePlace(pattern: Pattern, byPattern: ReadonlyMap<Pattern, readonly Match[]>): PatternDoubt[] {
  const placesOf = (field: Pattern): string =>
    (byPattern.get(field) ?? [])
      .flatMap(({ found }) => found.map(({ first, text }) => `${first.order} ${text}`))
      .join();
  const asks = ({ path, name, attribute, definition: { type, rule } }: Pattern): string =>
    JSON.stringify([path.slice(0, -name.length), attribute, type, rule]);
  const patterns = [...byPattern.keys()];
  const twin = patterns
    .slice(0, pattern.isRecord || pattern.definition.rule ? 0 : patterns.indexOf(pattern))
    .find((other) => asks(other) === asks(pattern) && placesOf(other) !== '' && placesOf(other) === placesOf(pattern));
  return twin ? [{ code: 'same-place', message: `It is read from the same place as ${twin.path}.` }] : [];
}

/** Keeps what learning could not settle with the filters, so that every later run says it too. */
export function withDoubts(learned: Learned, matches: readonly Match[], faults: readonly Fault[]): Learned {
  const byPattern = groupBy(allMatches(matches), ({ pattern }) => pattern);
  const patterns = { ...learned.patterns };
  const add = (path: string, doubts: PatternDoubt[]): void => {
    const known = patterns[path] ?? { filters: [] };
    if (doubts.length) patterns[path] = { ...known, doubts: [...(known.doubts ?? []), ...doubts] };
  };
  for (const [pattern, own] of byPattern)
    add(pattern.path, [...tooLarge(pattern, own), ...samePlace(pattern, byPattern)]);
  for (const [path, [first]] of groupBy(faults, ({ pattern }) => pattern))
    add(path, [{ code: 'example-unfit', message: `An example did not fit: ${first?.message}` }]);
  return { ...learned, patterns };
}
