import { at, jaccard, memoised } from '../../base/collections.js';
import { phraseIn } from '../../text/phrases.js';
import { collapseSpaces } from '../../text/spaces.js';
import type { Copy } from '../in-page/copy.js';

const SHAPE_DEPTH = 6;
const LEAST_SHARED_SHAPE = 0.5;
const LONGEST_NOTICE = 60;

/** A child of a list's element that shows something. */
export interface Row {
  copy: Copy;
  /** What it shows, by which it is known again. */
  key: string;
  top: number;
  left: number;
  height: number;
  /** The loose text and the line breaks that follow it. */
  trail: (Copy | string)[];
}

export const elementsIn = ({ children }: Copy): Copy[] => children.filter((child) => typeof child !== 'string');
const attributeOf = ({ attributes }: Copy, name: string): string =>
  attributes.split(` ${name}="`)[1]?.split('"')[0] ?? '';

/** The visible text, with a line for each text node. */
export const textOf: (copy: Copy) => string = memoised((copy) => {
  const lineOf = (text: string): string => (copy.isShown && /\S/.test(text) ? `${collapseSpaces(text).trim()}\n` : '');
  return copy.children.map((child) => (typeof child === 'string' ? lineOf(child) : textOf(child))).join('');
});

export const linesIn = (text: string): number => text.split('\n').length - 1;

/** Whether a line such as "Page 2 of 9" now has other numbers. A clock's do not count. */
export function hasCountedOn(before: string, after: string): boolean {
  const masked = (line: string): string => line.replace(/\d+/g, '0');
  const earlier = new Set(before.match(/.+/g));
  const forms = new Set([...earlier].map(masked));
  return after.split('\n').some((line) => !earlier.has(line) && forms.has(masked(line)) && !/\d:\d/.test(line));
}

const linksOf: (copy: Copy) => string = memoised((copy) => {
  const own = copy.isShown && (attributeOf(copy, 'href') || attributeOf(copy, 'src'));
  return own ? `${own}\n` : elementsIn(copy).map(linksOf).join('');
});

/** Pictures load late, so they count only where there is no text. */
export const keyOf = (copy: Copy): string => textOf(copy) || linksOf(copy);

/** Whether a row stands in for one that has not come yet: "Loading…", or only dots. */
export const isPlaceholder = memoised((copy: Copy): boolean => {
  const key = keyOf(copy).trim();
  const words = key.replace(/[.…\s]+$/, '');
  const phrase = key.length < LONGEST_NOTICE && phraseIn(words, 'loading');
  return !words || (Boolean(phrase) && (phrase === words || /(\.{3}|…)$/.test(key)));
});

export const rowsIn = memoised((holder: Copy): Row[] => {
  const rows: Row[] = [];
  let box = 0;
  for (const child of holder.children) {
    if (typeof child === 'string' || /^[bh]r$/.test(child.tag)) rows.at(-1)?.trail.push(child);
    if (typeof child === 'string') continue;
    const [top = 0, left = 0, height = 0] = holder.boxes.slice(box, box + 3);
    box += 3;
    if (!isPlaceholder(child)) rows.push({ copy: child, key: keyOf(child), top, left, height, trail: [] });
  }
  const isNotice = rows.length === 1 && at(rows, 0).key.length < LONGEST_NOTICE && phraseIn(at(rows, 0).key, 'noItems');
  return isNotice ? [] : rows;
});

function pathsIn(copy: Copy, depth: number): string[] {
  const inner = depth > 1 ? elementsIn(copy).flatMap((child) => pathsIn(child, depth - 1)) : [];
  return [copy.tag, ...inner.map((path) => `${copy.tag}/${path}`)];
}

const shapeOf = memoised((copy: Copy) => new Set(pathsIn(copy, SHAPE_DEPTH)));

/** Rows are alike by their inner structure, whatever their classes. */
export function areAlike(a: Copy, b: Copy): boolean {
  return a.tag === b.tag && jaccard(shapeOf(a), shapeOf(b)) >= LEAST_SHARED_SHAPE;
}

export function areBuiltTheSame(a: Copy, b: Copy): boolean {
  return attributeOf(a, 'class') === attributeOf(b, 'class') && jaccard(shapeOf(a), shapeOf(b)) === 1;
}

const childrenById = memoised((parent: Copy) => new Map(elementsIn(parent).map((child) => [child.id, child])));

/** What has become of a child of `before`: the same element, or else the one that has taken its place in `after`. */
export function successorOf(child: Copy, before: Copy, after: Copy): Copy | undefined {
  const same = childrenById(after).get(child.id);
  if (same) return same;
  const named = (copy: Copy): string => `${copy.tag} ${attributeOf(copy, 'class')}`;
  const byKind = (kindOf: (copy: Copy) => string): Copy | undefined => {
    const replaced = (parent: Copy, other: Copy): Copy[] =>
      elementsIn(parent).filter((one) => !childrenById(other).has(one.id) && kindOf(one) === kindOf(child));
    const [earlier, later] = [replaced(before, after), replaced(after, before)];
    return kindOf === named || earlier.length === later.length ? later[earlier.indexOf(child)] : undefined;
  };
  return byKind(named) ?? byKind(({ tag }) => tag);
}
