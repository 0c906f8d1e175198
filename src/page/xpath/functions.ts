import { groupBy, sum } from '../../base/collections.js';
import { perPage } from '../derived.js';
import { attribute, closest, HTML_NAMESPACE, type Page } from '../tree.js';
import { inDocumentOrder, isAttributeNode, isElementNode, pageNodeOf, stringValue, type XPathNode } from './nodes.js';
import { asBoolean, asNumber, asString, type Context, type Expression, type XPathValue } from './values.js';

interface XPathFunction {
  type: Expression['type'];
  /** The fewest and the most arguments. One that may have none or one takes the context node by default. */
  arity: readonly [number, number];
  takesNodes?: boolean;
  call(args: XPathValue[], context: Context): XPathValue;
}

type Signature = [type: Expression['type'], fewest: number, most?: number];

function of([type, fewest, most = fewest]: Signature, call: XPathFunction['call']): XPathFunction {
  return { type, arity: [fewest, most], call };
}

function ofStrings(signature: Signature, call: (...texts: string[]) => XPathValue): XPathFunction {
  return of(signature, (args) => call(...args.map(asString)));
}

function ofNumber(signature: Signature, call: (number: number) => number): XPathFunction {
  return of(signature, ([value = 0]) => call(asNumber(value)));
}

function ofNodes(signature: Signature, call: (nodes: XPathNode[]) => XPathValue): XPathFunction {
  return { ...of(signature, ([nodes]) => call(nodes as XPathNode[])), takesNodes: true };
}

const wordsOf = (text: string): string[] => text.match(/[^ \t\r\n]+/g) ?? [];

function nameOf([node]: XPathNode[]): string {
  if (node && isAttributeNode(node)) return node.name;
  return node && isElementNode(node) ? node.tag : '';
}

/** Only SVG and MathML attributes have prefixes; in HTML a colon is part of the name. */
function localNameOf(nodes: XPathNode[]): string {
  const [node] = nodes;
  const hasPrefixes = node && isAttributeNode(node) && node.element.namespace !== HTML_NAMESPACE;
  return hasPrefixes ? node.name.replace(/^(xlink|xml):/, '') : nameOf(nodes);
}

const elementsById = perPage((page: Page) => groupBy(page.elements, (element) => attribute(element, 'id')));

function id([value = '']: XPathValue[], { node }: Context): XPathNode[] {
  const names = (Array.isArray(value) ? value.map(stringValue) : [asString(value)]).flatMap(wordsOf);
  return inDocumentOrder(names.flatMap((name) => elementsById(pageNodeOf(node).page).get(name)?.[0] ?? []));
}

function lang([value = '']: XPathValue[], { node }: Context): boolean {
  const marked = closest(pageNodeOf(node), (element) => attribute(element, 'lang') !== undefined);
  const language = marked && `${attribute(marked, 'lang')}-`.toLowerCase();
  return language?.startsWith(`${asString(value).toLowerCase()}-`) ?? false;
}

function substring([text = '', start = 0, length]: XPathValue[]): string {
  const from = Math.round(asNumber(start));
  const to = length === undefined ? Number.POSITIVE_INFINITY : from + Math.round(asNumber(length));
  return from < to ? asString(text).slice(Math.max(from, 1) - 1, Math.max(to, 1) - 1) : '';
}

function translate(text: string, from: string, to: string): string {
  const [sources, targets] = [[...from], [...to]];
  return text.replace(/./gsu, (letter) =>
    sources.includes(letter) ? (targets[sources.indexOf(letter)] ?? '') : letter,
  );
}

/** The core function library. */
export const FUNCTIONS: ReadonlyMap<string, XPathFunction> = new Map(
  Object.entries({
    last: of(['number', 0], (_, { size }) => size),
    position: of(['number', 0], (_, { position }) => position),
    count: ofNodes(['number', 1], (nodes) => nodes.length),
    id: of(['nodes', 1], id),
    'local-name': ofNodes(['string', 0, 1], localNameOf),
    name: ofNodes(['string', 0, 1], nameOf),
    'namespace-uri': ofNodes(['string', 0, 1], ([node]) => (node && isElementNode(node) ? node.namespace : '')),
    string: ofStrings(['string', 0, 1], (text) => text),
    concat: ofStrings(['string', 2, Number.POSITIVE_INFINITY], (...texts) => texts.join('')),
    'starts-with': ofStrings(['boolean', 2], (text, start) => text.startsWith(start)),
    contains: ofStrings(['boolean', 2], (text, part) => text.includes(part)),
    'substring-before': ofStrings(['string', 2], (text, mark) => text.slice(0, Math.max(text.indexOf(mark), 0))),
    'substring-after': ofStrings(['string', 2], (text, mark) =>
      text.includes(mark) ? text.slice(text.indexOf(mark) + mark.length) : '',
    ),
    substring: of(['string', 2, 3], substring),
    'string-length': ofStrings(['number', 0, 1], (text) => text.length),
    'normalize-space': ofStrings(['string', 0, 1], (text) => wordsOf(text).join(' ')),
    translate: ofStrings(['string', 3], translate),
    boolean: of(['boolean', 1], (args) => args.every(asBoolean)),
    not: of(['boolean', 1], (args) => !args.every(asBoolean)),
    true: of(['boolean', 0], () => true),
    false: of(['boolean', 0], () => false),
    lang: of(['boolean', 1], lang),
    number: ofNumber(['number', 0, 1], (number) => number),
    sum: ofNodes(['number', 1], (nodes) => sum(nodes.map((node) => asNumber(stringValue(node))))),
    floor: ofNumber(['number', 1], Math.floor),
    ceiling: ofNumber(['number', 1], Math.ceil),
    round: ofNumber(['number', 1], Math.round),
  }),
);
