import { distinct } from '../../base/collections.js';
import { type Address, asPathText, type Part, partOf, separatorOf, unescaped } from './address.js';
import { compareSpellings } from './consensus.js';
import { namesVisitor } from './harmless.js';
import { ANY, holdsId, kindOf } from './pattern.js';
import type { Parts, Rewrite } from './rule.js';
import { pathLifts, prefixLifts, slugLifts, type TextLift, valueLifts } from './text-lifts.js';

export interface Candidate extends Rewrite {
  /**
   * `spelling` and `move` give an address another form and discard nothing, so they may pave the way for other
   * rules. `wildcard` discards values that it has not seen. `whole` is the paper's rule for a whole URL.
   */
  kind: 'spelling' | 'move' | 'edit' | 'wildcard' | 'whole';
}

/** Stands for a value that does not matter, where the parameter's presence does. */
const PLACEHOLDER = '_';

const SORT: Candidate = { kind: 'spelling', context: {}, transformation: { query: '{sorted}' } };
const UNESCAPE: Candidate = { kind: 'spelling', context: {}, transformation: { url: '{unescaped}' } };

const edit = (part: Part, [pattern, template]: [string, string | null]): Candidate => ({
  kind: 'edit',
  context: { [part]: pattern },
  transformation: { [part]: template },
});

const wildcard = (candidate: Candidate): Candidate => ({ ...candidate, kind: 'wildcard' });
const namesOf = (address: Address): Part[] => distinct(address.parameters.map(({ part }) => part));
const textOf = (address: Address, part: Part): string => partOf(address, part) ?? '';

/** Lifts what sets two duplicates apart to rules about single parts, and to rules about all of them at once. */
export function liftedCandidates(a: Address, b: Address): Candidate[] {
  return [...spellings(a, b), ...directedCandidates(a, b), ...directedCandidates(b, a)];
}

function spellings(a: Address, b: Address): Candidate[] {
  const shared = (one: Address, other: Address): Part[] =>
    namesOf(one).filter((part) => partOf(other, part) !== undefined);
  const names = shared(a, b);
  const reordered = names.join() !== shared(b, a).join() || (names.length > 1 && separatorOf(a) !== separatorOf(b));
  const respelled = (part: Part): boolean =>
    partOf(a, part) !== partOf(b, part) && unescaped(a, part) === unescaped(b, part);
  const unescapes = ['path', ...names].some(respelled) || (a.query !== b.query && respelled('query'));
  return [...(unescapes ? [UNESCAPE] : []), ...(reordered ? [SORT] : [])];
}

function directedCandidates(from: Address, to: Address): Candidate[] {
  const differing = namesOf(from).filter((part) => partOf(from, part) !== partOf(to, part) && !holdsId(part));
  const extra = differing.filter((part) => partOf(to, part) === undefined);
  const changed = differing.filter((part) => !extra.includes(part));
  const site = siteEdits(from, to);
  const longer = (part: Part): boolean => isLessCanonical(textOf(from, part), textOf(to, part));
  const paths = longer('path') ? pathEdits(from.path, to.path) : [];
  const values = changed.filter(longer).flatMap((part) => valueEdits(part, textOf(from, part), textOf(to, part)));
  const drops = (parts: Part[]): Candidate[] => (parts.length > 0 ? dropsOf(from, parts) : []);
  const groups = [extra, differing].filter((parts) => parts.length > 1).flatMap(drops);

  // Some differences only ever occur together, such as a mobile host and its parameter.
  const replacements = changed.filter((part) => !holdsId(textOf(from, part) + textOf(to, part)));
  const together = [
    ...site,
    ...paths.slice(0, 1),
    ...drops(differing.filter((part) => !replacements.includes(part))).slice(0, 1),
    ...replacements.map((part) => edit(part, [textOf(from, part), textOf(to, part)])),
  ];
  return [
    ...moves(from, to, extra),
    ...renames(from, to).filter(() => isLessCanonical(from.query, to.query)),
    ...site,
    ...paths,
    ...differing.flatMap((part) => drops([part])),
    ...values,
    ...groups,
    ...wholeQueryEdits(from, to),
    ...(together.length > 1 && longer('url') ? [combined(together)] : []),
  ];
}

function isLessCanonical(a: string, b: string): boolean {
  return a.length === b.length ? a !== b && (a.toLowerCase() === b.toLowerCase() || a > b) : compareSpellings(a, b) > 0;
}

function combined(candidates: readonly Candidate[]): Candidate {
  return {
    kind: candidates.some(({ kind }) => kind === 'wildcard') ? 'wildcard' : 'edit',
    context: Object.assign({}, ...candidates.map(({ context }) => context)),
    transformation: Object.assign({}, ...candidates.map(({ transformation }) => transformation)),
  };
}

function siteEdits(from: Address, to: Address): Candidate[] {
  const edits = from.scheme === 'http' && to.scheme === 'https' ? [edit('scheme', ['http', 'https'])] : [];
  if (!isLessCanonical(from.host, to.host)) return edits;
  const label = from.host.endsWith(`.${to.host}`) ? from.host.slice(0, -to.host.length) : undefined;
  return [...edits, edit('host', label ? [label + ANY, '{1}'] : [from.host, to.host])];
}

/** Drops the parameters where they have these values, as with a default, or else whatever their values are. */
function dropsOf(from: Address, parts: readonly Part[]): Candidate[] {
  const isToken = (part: Part): boolean => namesVisitor(part) || holdsId(textOf(from, part));
  const isNumber = (part: Part): boolean => !namesVisitor(part) && kindOf(textOf(from, part)) === '{digits}';
  const anyValues = wildcard(combined(parts.map((part) => edit(part, [ANY, null]))));
  if (parts.some((part) => isToken(part) && isNumber(part))) return [anyValues];
  const exact = combined(parts.map((part) => edit(part, [isToken(part) ? ANY : textOf(from, part), null])));
  return parts.every(isToken) ? [exact] : [exact, anyValues];
}

function pathEdits(from: string, to: string): Candidate[] {
  const ofPath = (lift: TextLift): Candidate => edit('path', lift);
  return [...pathLifts(from, to).map(ofPath), ...slugLifts(from, to).map(ofPath).map(wildcard)];
}

function valueEdits(part: Part, from: string, to: string): Candidate[] {
  const ofValue = (lift: TextLift): Candidate => edit(part, lift);
  // One token may stand for a word, as a hash does for `HEAD`, but never for another token.
  const alias: TextLift[] = holdsId(to) || (holdsId(from) && (!to || namesVisitor(part))) ? [] : [[from, to]];
  const vague: TextLift[] = [[ANY, PLACEHOLDER], ...prefixLifts(from, to)];
  return [...[...alias, ...valueLifts(from, to)].map(ofValue), ...vague.map(ofValue).map(wildcard)];
}

function wholeQueryEdits(from: Address, to: Address): Candidate[] {
  if (from.query === to.query || !from.query) return [];
  if (from.query.toLowerCase() === to.query.toLowerCase()) {
    return namesOf(from).join() === namesOf(to).join() ? [] : [edit('query', [ANY, '{lowercase}'])];
  }
  // A cache buster such as `?1699999999` is a value without a name.
  const kind = kindOf(from.query);
  return kind ? [wildcard(edit('query', [kind, null]))] : [];
}

/** `?p=12` against `?id=12`. */
function renames(from: Address, to: Address): Candidate[] {
  const own = (one: Address, other: Address): Part[] =>
    namesOf(one).filter((part) => partOf(other, part) === undefined);
  const [[old, ...moreOld], [name, ...moreNew]] = [own(from, to), own(to, from)];
  if (!old || !name || moreOld.length + moreNew.length > 0) return [];
  if (!partOf(from, old) || partOf(from, old) !== partOf(to, name)) return [];
  return [{ kind: 'edit', context: { [old]: ANY, [name]: null }, transformation: { [old]: null, [name]: `{${old}}` } }];
}

/** `/index.php?title=Boots` against `/wiki/Boots`. */
function moves(from: Address, to: Address, extra: readonly Part[]): Candidate[] {
  if (from.path === to.path) return [];
  const moved: Parts = {};
  const dropped: Parts = {};
  let template = unescaped(to, 'path');
  for (const part of extra.toSorted((a, b) => textOf(from, b).length - textOf(from, a).length)) {
    const value = asPathText(textOf(from, part));
    const start = value ? template.lastIndexOf(value) : -1;
    const [before, after] = [template.slice(0, start), template.slice(start + value.length)];
    if (start < 1 || /[a-z\d?]/i.test(before.slice(-1) + after.charAt(0))) continue;
    template = `${before}{${part}}${after}`;
    moved[part] = ANY;
    dropped[part] = null;
  }
  if (Object.keys(dropped).length === 0) return [];
  const move = ([pattern, path]: TextLift): Candidate => ({
    kind: 'move',
    context: { path: pattern, ...moved },
    transformation: { path, ...dropped },
  });
  // `?page=2` may become `/page/2` at the end of any path.
  const extendsPath = from.path !== '/' && template.startsWith(from.path);
  const lifts: TextLift[] = [[from.path, template]];
  if (extendsPath) lifts.push([ANY, `{1}${template.slice(from.path.length)}`]);
  return lifts.filter((lift) => !holdsId(lift.join(' '))).map(move);
}
