import { getOrAdd } from '../../base/collections.js';
import { perNode, perPage } from '../../page/derived.js';
import { LOOK_PROPERTIES, lookOf } from '../../page/frozen.js';
import { interned } from '../../page/markup-names.js';
import { rowLabelOf } from '../../page/meaning/keys.js';
import { asLabel, headingsAbove, labelsHeldBy, leadOf, textAfter, textBefore } from '../../page/meaning/labels.js';
import { classStems, idStems, nameWords } from '../../page/meaning/names.js';
import { nodesHeldBy } from '../../page/meaning/neighbours.js';
import { pagesAhead } from '../../page/meaning/pagers.js';
import { columnsSpannedBy, isBelowHeader, isCell, spannedHeadersOf, widthOf } from '../../page/meaning/tables.js';
import { covers, isInside, type Span, spanOf } from '../../page/span.js';
import { textOf } from '../../page/text.js';
import { isWorded } from '../../page/text-kinds.js';
import {
  childElements,
  type ElementNode,
  elementOf,
  isElement,
  type PageNode,
  siblingElement,
} from '../../page/tree.js';
import { isHidden } from '../../page/visibility.js';
import { keywordsOf } from '../../text/words.js';
import { outlineOf } from '../shape.js';
import { attributeValues, inlineStyles, linkHost, linkParts, linkProtocol } from './attributes.js';
import { blocksOf } from './blocks.js';
import { CONCEPTS, isConcept } from './concepts.js';
import { addressOf, positionFromEnd, positionOf, turnsOf } from './positions.js';

/** The values that a candidate has for a feature. None is the paper's `!missing`. */
type Feature = (node: PageNode, scope: Span) => readonly string[];
type Relation = (node: PageNode, scope: Span) => readonly PageNode[];

const LONGEST_TEXT = 80;
const MOST_NODES_OF_A_TEXT = 200;

const one = (value: string | number | undefined): string[] => (value === undefined || value === '' ? [] : [`${value}`]);
const ofElement =
  (read: (element: ElementNode) => readonly string[]): Feature =>
  (node) =>
    read(elementOf(node));
/** A list says the same in many records, and a text fills several elements, so each text of a page is read once. */
const ofText = (read: (text: string) => string | undefined): Feature => {
  const knownOn = perPage(() => new Map<string, string[]>());
  return (node) => {
    if (node.last - node.order > MOST_NODES_OF_A_TEXT) return [];
    const text = textOf(node, isHidden(node));
    return text.length > LONGEST_TEXT ? one(read(text)) : getOrAdd(knownOn(node.page), text, () => one(read(text)));
  };
};
/** For features that only a short text has. Most candidates are told from one without reading them. */
const ofShortText = (read: (text: string) => string | undefined): Feature => {
  const readAny = ofText(read);
  return (node, scope) => (!node.isText && isSurelyLong(node) ? [] : readAny(node, scope));
};
const short = (text: string): string | undefined => (text.length <= LONGEST_TEXT ? text : undefined);

function isSurelyLong(node: PageNode): boolean {
  const { nodes } = node.page;
  let letters = 0;
  for (let order = node.order; order <= node.last && letters <= LONGEST_TEXT; order++) {
    const inner = nodes[order] as PageNode;
    if (!isWorded(inner) || isHidden(inner)) continue;
    const { data } = inner;
    for (let i = 0; i < data.length && letters <= LONGEST_TEXT; i++) {
      const code = data.charCodeAt(i);
      if (code > 32 && code < 127) letters++;
    }
  }
  return letters > LONGEST_TEXT;
}

function ancestorsInside(node: PageNode, scope: Span): ElementNode[] {
  const found: ElementNode[] = [];
  for (let above = elementOf(node).parent; above && isInside(scope, above); above = above.parent) found.push(above);
  return found;
}

const headerLabel = perNode((header: ElementNode): string => asLabel(textOf(header)));

/** The header of the node's column. A row has the headers of all its cells. */
function columnHeader(node: PageNode, scope: Span): string[] {
  if (node.tag === 'tr') return childElements(elementOf(node)).flatMap((cell) => columnHeader(cell, scope));
  let cell: ElementNode | undefined = elementOf(node);
  while (cell && isInside(scope, cell) && !isCell(cell)) cell = cell.parent;
  return cell && isCell(cell) ? spannedHeadersOf(cell).map(headerLabel).filter(short) : [];
}

const block =
  (level: number): Relation =>
  (node, scope) =>
    blocksOf(node, scope, level + 1)[level] ?? [];

const sibling =
  (direction: 1 | -1): Relation =>
  (node, scope) => {
    const element = siblingElement(node, direction);
    return element && covers(scope, spanOf(element)) ? [element] : [];
  };

/** A feature is a property of the candidate, or of the nodes in a relation to it: `class`, `parent.class`. */
const RELATIONS = {
  parent: block(1),
  grandparent: block(2),
  'great-grandparent': block(3),
  ancestor: ancestorsInside,
  previous: sibling(-1),
  next: sibling(1),
  inner: (node) => nodesHeldBy(node).filter(isElement),
} satisfies Record<string, Relation>;

const PROPERTIES = {
  tag: ofElement(({ tag }) => [tag]),
  class: ofElement(classStems),
  id: ofElement(idStems),
  word: ofElement(nameWords),
  style: ofElement(perNode(inlineStyles)),
  protocol: ofElement(linkProtocol),
  link: ofElement(perNode(linkParts)),
  host: ofElement((element) => one(linkHost(element))),
  label: (node, scope) => one(textBefore(node, scope)),
  lead: (node, scope) => one(leadOf(node, scope)),
  after: (node, scope) => one(textAfter(node, scope)),
  heading: headingsAbove,
  topic: (node, scope) => headingsAbove(node, scope).flatMap(keywordsOf),
  column: columnHeader,
  'row-label': (node, scope) => one(rowLabelOf(node, scope)),
  row: ofElement((element) => (element.tag === 'tr' ? [isBelowHeader(element) ? 'body' : 'header'] : [])),
  holds: labelsHeldBy,
  children: ofElement((element) => [`${childElements(element).length}`]),
  text: ofShortText(short),
  starts: ofText((text) => /^[^\s\d:]{1,24}:?/u.exec(text)?.[0].toLowerCase()),
  ends: ofText((text) => /[^\s\d]{1,24}$/u.exec(text.slice(-24))?.[0].toLowerCase()),
  outline: ofShortText((text) => short(text) && outlineOf(text)),
  position: (node, scope) =>
    node.tag === 'td' && widthOf(elementOf(node)) > 1
      ? columnsSpannedBy(elementOf(node)).map((column) => `${column + 1}`)
      : one(positionOf(node, scope)),
  'position-from-end': (node, scope) => one(positionFromEnd(node, scope)),
  turn: turnsOf,
  step: (node) => one(pagesAhead(node)),
  address: (node, scope) => [addressOf(node, scope)],
} satisfies Record<string, Feature>;

export type RelationName = keyof typeof RELATIONS;
export type PropertyName = keyof typeof PROPERTIES;

const ALL_PROPERTIES = new Map<string, Feature>([
  ...Object.entries(PROPERTIES),
  ...LOOK_PROPERTIES.map((name): [string, Feature] => [name, (node) => one(lookOf(node, name))]),
  ...CONCEPTS.map((name): [string, Feature] => [
    `is-${name}`,
    ofShortText((text) => (isConcept(text, name) ? 'yes' : 'no')),
  ]),
]);

export function splitFeature(name: string): { relation?: RelationName; property: string } {
  const relation = name.slice(0, Math.max(name.indexOf('.'), 0));
  if (!Object.hasOwn(RELATIONS, relation)) return { property: name };
  return { relation: relation as RelationName, property: name.slice(relation.length + 1) };
}

export function isFeature(name: string): boolean {
  const { property } = splitFeature(name);
  return property.startsWith('@') || ALL_PROPERTIES.has(property);
}

export function related(relation: RelationName | undefined, node: PageNode, scope: Span): readonly PageNode[] {
  return relation ? RELATIONS[relation](node, scope) : [node];
}

const compiled = new Map<string, Feature>();

/** `@name` reads an attribute. */
export function compileFeature(name: string): Feature {
  return getOrAdd(compiled, name, () => {
    const { relation, property } = splitFeature(name);
    const attributeName = interned(property.slice(1));
    const read = ALL_PROPERTIES.get(property) ?? ofElement((element) => attributeValues(element, attributeName));
    if (!relation) return read;
    const relatives = RELATIONS[relation];
    return (node, scope) => {
      const values: string[] = [];
      for (const relative of relatives(node, scope)) for (const value of read(relative, scope)) values.push(value);
      return values;
    };
  });
}
