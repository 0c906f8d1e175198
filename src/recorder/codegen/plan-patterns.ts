import { distinct, getOrAdd } from '../../base/collections.js';
import { signatureOf } from '../../learner/rules/signature.js';
import { keyBefore } from '../../page/meaning/keys.js';
import { spanOf } from '../../page/span.js';
import { ancestors, closest, commonAncestor, contains, type ElementNode } from '../../page/tree.js';
import { kindClasses, onSameTagPath } from '../../structure/kinds.js';
import type { Pattern } from '../../wrapper/patterns.js';
import { parentOf } from '../editing/edits.js';
import type { Finding } from './findings.js';
import { fieldName, recordName } from './naming.js';

/** The pattern that a finding becomes an example of. */
export interface Placed {
  finding: Finding;
  path: string;
  /** The paths that are new and hold a list: the pattern's own, its record's, or both. */
  lists: string[];
  /** The item of the list that the finding stands in. */
  record?: ElementNode;
}

interface Shape {
  /** Equal for findings of one pattern, on any page. */
  key: string;
  /** The item of the list that the finding stands in. */
  record?: ElementNode;
  repeatsInRecord: boolean;
}

/** From the body down, because the body's own classes differ from page to page. */
function pathKey(element: ElementNode): string {
  return signatureOf(element, spanOf(closest(element, ({ tag }) => tag === 'body') ?? element.page.root));
}

function shapeOf({ element, attribute = '' }: Finding): Shape {
  const keyOf = (other: ElementNode): string => `${pathKey(other)} ${keyBefore(other) ?? ''} ${attribute}`;
  const key = keyOf(element);
  const others = onSameTagPath(element).filter((other) => other !== element && keyOf(other) === key);
  const list = others.reduce(commonAncestor, element);
  const record = [element, ...ancestors(element)].find(({ parent }) => parent === list);
  // Bare paragraphs or boxes side by side are a page's layout more often than a list.
  const isList =
    record && (/^(li|tr|article)$/.test(record.tag) || kindClasses(record).length || kindClasses(element).length);
  if (!isList)
    return {
      key: others.length ? `${key} ${others.filter(({ order }) => order < element.order).length}` : key,
      repeatsInRecord: false,
    };
  return { key, record, repeatsInRecord: others.some((other) => contains(record, other)) };
}

/**
 * Gives each finding a pattern. One that stands in a list gives a list, and different fields of one list give a list
 * of records. A field joins the wrapper's pattern of the same name, if there is one.
 */
export function planPatterns(findings: readonly Finding[], existing: readonly Pattern[]): Placed[] {
  const own = findings.map((finding) => ({ finding, ...shapeOf(finding) }));
  const recordKeys = new Set(own.flatMap(({ record }) => (record ? pathKey(record) : [])));
  // A field that only one record has shows no list by itself, but the other fields do.
  const shaped = own.map((shape) => {
    const outer = ancestors(shape.record ?? shape.finding.element).findLast((above) => recordKeys.has(pathKey(above)));
    return outer ? { ...shape, record: outer, repeatsInRecord: shape.record !== undefined } : shape;
  });
  const taken = new Set(existing.map(({ path }) => path));
  const joined = new Set<Pattern>();
  const paths = new Map<string, string>();
  const claim = (wanted: string): string => {
    let path = wanted;
    for (let copy = 2; taken.has(path); copy++) path = `${wanted}_${copy}`;
    taken.add(path);
    return path;
  };
  const namesake = (finding: Finding): string | undefined => {
    const name = fieldName(finding);
    const pattern = existing.find(
      (one) => one.name === name && !one.isRecord && one.attribute === finding.attribute && !joined.has(one),
    );
    if (pattern) joined.add(pattern);
    return pattern?.path;
  };
  for (const { finding, key } of shaped) {
    const path = paths.get(key) ?? namesake(finding);
    if (path) paths.set(key, path);
  }
  const known = new Map(paths);

  return shaped.map(({ finding, key, record, repeatsInRecord }) => {
    const joinedPath = known.get(key);
    if (joinedPath) return { finding, path: joinedPath, lists: [] };
    const listKey = record && pathKey(record);
    const fields = distinct(
      shaped.filter((other) => other.record && pathKey(other.record) === listKey).map((other) => other.key),
    );
    const knownParent = fields.map((field) => parentOf(known.get(field) ?? '')).find(Boolean);
    const isNewRecord = record && !knownParent && fields.filter((field) => !known.has(field)).length > 1;
    const parent = isNewRecord ? getOrAdd(paths, `list ${listKey}`, () => claim(recordName(record))) : knownParent;
    const path = getOrAdd(paths, key, () => claim([parent, fieldName(finding)].filter(Boolean).join('.')));
    const isList = parent ? repeatsInRecord : record !== undefined;
    return { finding, path, record, lists: [...(isNewRecord && parent ? [parent] : []), ...(isList ? [path] : [])] };
  });
}
