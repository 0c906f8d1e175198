import { type Document, isMap, isScalar, isSeq, type Node, type Pair, type Scalar, visit, YAMLMap } from 'yaml';
import { WrapwrightError } from '../../base/problem.js';
import { quote } from '../../base/wording.js';
import type { Mark } from '../../learner/marks/marks.js';
import { addExample, collectionIn, patternIn, setPatternKeys } from '../../wrapper/edit.js';
import { PATTERN_NAME, type PatternDefinition } from '../../wrapper/format.js';
import { isWithin } from '../../wrapper/patterns.js';

// Like those of wrapper/edit.ts, these edit the document of a wrapper.yaml in place, so that its comments stay.

const SETTINGS = ['version', 'extends', 'url', 'render', 'locale', 'viewport', 'login', 'steps', 'each'] as const;

/** The top of the hierarchy has the empty path. */
export const parentOf = (path: string): string => path.replace(/\.?[^.]*$/, '');
const pathIn = (parent: string, name: string): string => (parent ? `${parent}.${name}` : name);

const nameOf = (path: string): string => path.replace(/^.*\./, '');

/** The patterns of a record, which is made if it is not there. */
export function fieldsIn(document: Document, parent: string): YAMLMap {
  const record = parent ? patternIn(document, parent) : (document.contents as YAMLMap);
  return collectionIn(document, record, 'patterns', new YAMLMap());
}

function pairOf(fields: YAMLMap, name: string): Pair | undefined {
  return fields.items.find(({ key }) => String(key) === name);
}

/** `wanted`, or the first of `wanted_2`, `wanted_3` and so on that the record does not have. */
export function freePath(document: Document, parent: string, wanted: string): string {
  let name = wanted;
  for (let copy = 2; pairOf(fieldsIn(document, parent), name); copy++) name = `${wanted}_${copy}`;
  return pathIn(parent, name);
}

function followedLinks(document: Document, path: string): Pair<Scalar<string>>[] {
  const follow = document.getIn(['crawl', 'follow']);
  const pairs = isMap(follow) ? (follow.items as Pair<Scalar<string>>[]) : [];
  return pairs.filter(({ key }) => isWithin(String(key), path));
}

function takeOut(document: Document, path: string): Pair | undefined {
  const fields = fieldsIn(document, parentOf(path));
  const pair = pairOf(fields, nameOf(path));
  // The comment above the first key is stored with the map.
  if (pair && pair === fields.items[0] && isScalar(pair.key)) {
    pair.key.commentBefore ??= fields.commentBefore;
    fields.commentBefore = undefined;
  }
  fields.items = fields.items.filter((other) => other !== pair);
  return pair;
}

/** Gives a pattern another name, another parent or both. `crawl.follow` keeps up. */
export function movePattern(document: Document, from: string, parent: string, name = nameOf(from)): string {
  const to = pathIn(parent, name);
  const refuse = (message: string): never => {
    throw new WrapwrightError({ code: 'bad-name', message });
  };
  if (to === from) return to;
  if (!PATTERN_NAME.test(name)) refuse(`${quote(name)} is no name. Use letters, digits, spaces, _ and -.`);
  const fields = fieldsIn(document, parent);
  if (pairOf(fields, name)) refuse(`There is a pattern named ${to} already.`);
  const stays = parent === parentOf(from);
  const pair = stays ? pairOf(fields, nameOf(from)) : takeOut(document, from);
  if (!pair) return from;
  if (isScalar(pair.key)) pair.key.value = name;
  else pair.key = name;
  if (!stays) fields.items.push(pair);
  for (const { key } of followedLinks(document, from)) key.value = to + String(key).slice(from.length);
  return to;
}

export function deletePattern(document: Document, path: string): void {
  takeOut(document, path);
  for (const { key } of followedLinks(document, path)) document.deleteIn(['crawl', 'follow', key.value]);
}

/** Has a crawl read the links that a pattern gives with the wrapper at `target`. */
export function followLinks(document: Document, path: string, target: string): void {
  const crawl = collectionIn(document, document.contents as YAMLMap, 'crawl', new YAMLMap());
  collectionIn(document, crawl, 'follow', new YAMLMap()).set(document.createNode(path), target);
}

/** Adds a whole pattern at the top, under a name that is free, and gives that name. Each example gets one line. */
export function addPattern(document: Document, wanted: string, definition: PatternDefinition): string {
  const write = (path: string, { patterns = {}, examples = [], ...keys }: PatternDefinition): void => {
    setPatternKeys(document, path, Object.fromEntries(Object.entries(keys).reverse()));
    for (const example of examples) addExample(document, path, example);
    for (const [name, field] of Object.entries(patterns)) write(pathIn(path, name), field);
  };
  const name = freePath(document, '', wanted);
  write(name, definition);
  return name;
}

/** Takes one of a pattern's `marks` out of its entry. One of the several matches of a selector cannot be. */
export function removeMark(document: Document, mark: Mark, marks: readonly Mark[]): void {
  const sharing = (key: 'entry' | 'keyPath'): number =>
    marks.filter((other) => String(other[key]) === String(mark[key])).length;
  if (sharing('keyPath') > 1) {
    throw new WrapwrightError({
      code: 'shared-selector',
      message: 'One selector in wrapper.yaml marks this and others with it.',
      next: 'Narrow it there. The recorder takes up the change at your next mark.',
    });
  }
  const keyPath = sharing('entry') > 1 ? mark.keyPath : mark.entry;
  document.deleteIn(keyPath);
  const list = document.getIn(keyPath.slice(0, -1));
  if (isSeq(list) && !list.items.length && !list.commentBefore) document.deleteIn(keyPath.slice(0, -1));
}

/** Sets a key at the top of the file. A new one follows those that usually stand before it. Each step gets one line. */
export function setSetting(document: Document, key: (typeof SETTINGS)[number], value: unknown): void {
  const top = document.contents as YAMLMap;
  const pair = document.createPair<Node, Node>(key, value);
  visit(pair.value, {
    Map(_, map, above) {
      map.flow = isSeq(above.at(-1));
    },
  });
  const earlier: string[] = SETTINGS.slice(0, SETTINGS.indexOf(key));
  // A plain value keeps the comment beside the old one.
  if (top.has(key)) top.set(key, isScalar(pair.value) ? value : pair.value);
  else top.items.splice(top.items.findLastIndex((item) => earlier.includes(String(item.key))) + 1, 0, pair);
}
