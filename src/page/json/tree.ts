import { decodeHTMLStrict } from 'entities/decode';
import { getOrAdd } from '../../base/collections.js';
import { buildTree } from '../parse/tree-builder.js';
import { type Attribute, ElementNode, type PageNode, TextNode } from '../tree.js';
import { SHOWN_BLOCK } from '../visibility.js';
import { ENTRY, isKeyedList, type KeyName, kindAttributes, nameOfKey } from './keys.js';
import { KEY_ATTRIBUTE, KIND_ATTRIBUTE, LIST_TAG } from './nodes.js';
import { startsAsJson, tryJson } from './read.js';
import { resolveCaches } from './references.js';
import type { NamedJson } from './scripts.js';
import { type Json, type JsonObject, type JsonScalar, refusePastLimits } from './value.js';

/** A value that stands in several places is spelled out only this deep in the later ones, or a web of them would not end. */
const LEVELS_REPEATED = 5;
const MARKUP = /<\/[a-z][a-z\d]*>|<br ?\/?>/i;

/** Where a value stands. */
interface Slot {
  key: string | undefined;
  name: KeyName;
  depth: number;
  levelsLeft: number;
  /** For JSON inside a string: the place of that string. */
  at?: number;
}

/** A key becomes a tag and a class, and an array a run of like children. */
class TreeBuilder {
  private readonly names = new Map<string, KeyName>();
  private readonly open = new Set<Json>();
  private readonly seen = new Set<Json>();
  private values = 0;

  nameOf(key: string): KeyName {
    return getOrAdd(this.names, key, () => nameOfKey(key));
  }

  element(written: Json, slot: Slot): ElementNode {
    refusePastLimits(++this.values, slot.depth);
    const held = written.kind === 'string' ? jsonInside(written) : undefined;
    const value = held ?? written;
    const { key, name, at = written.at } = slot;
    const isList = value.kind === 'array';
    const attrs: Attribute[] = [
      { name: 'class', value: isList ? `${name.name}-list` : name.name },
      { name: KIND_ATTRIBUTE, value: value.kind },
    ];
    if (key !== undefined) attrs.push({ name: KEY_ATTRIBUTE, value: key });
    // A short number before a plain value is a year or a size, and tells it from its siblings.
    if (key && 'text' in value && /^\d{1,4}$/.test(key)) attrs.push({ name: 'data-key', value: key });
    if (value.kind === 'object') attrs.push(...kindAttributes(value));
    const element = new ElementNode(isList ? LIST_TAG : name.tag, attrs);
    element.layout = SHOWN_BLOCK;
    element.start = element.end = at;
    element.children = 'text' in value ? contentOf(value, at) : this.children(value, held ? { ...slot, at } : slot);
    return element;
  }

  private children(value: Exclude<Json, JsonScalar>, { name, depth, levelsLeft, at }: Slot): ElementNode[] {
    if (this.open.has(value) || !levelsLeft) return [];
    const left = this.seen.has(value) ? Math.min(levelsLeft, LEVELS_REPEATED) : levelsLeft;
    const below = (key: string | undefined, name: KeyName): Slot => ({
      key,
      name,
      depth: depth + 1,
      levelsLeft: left - 1,
      at,
    });
    this.seen.add(value);
    this.open.add(value);
    const children =
      value.kind === 'array'
        ? value.items.map((item) => this.element(item, below(undefined, name)))
        : this.members(value, below);
    this.open.delete(value);
    return children;
  }

  private members(object: JsonObject, below: (key: string, name: KeyName) => Slot): ElementNode[] {
    const areEntries = isKeyedList(object);
    return [...object.members].map(([key, member]) => {
      const element = this.element(member, below(key, areEntries ? ENTRY : this.nameOf(key)));
      if (areEntries && !this.nameOf(key).isParticular) element.attrs.push({ name: 'data-key', value: key });
      return element;
    });
  }
}

function jsonInside({ text }: JsonScalar): Json | undefined {
  if (!/^\s*[[{]/.test(text) || !startsAsJson(text)) return undefined;
  const [value, more] = tryJson(text);
  // A title may be "[2024]".
  return more || !text.includes('"') ? undefined : value;
}

/** A string of HTML is read as a page would show it. */
function contentOf({ text }: JsonScalar, at: number): PageNode[] {
  if (!text) return [];
  if (!MARKUP.test(text)) return [new TextNode(text.includes('&') ? decodeHTMLStrict(text) : text)];
  const [html] = buildTree(`<body>${text}`).root.children as ElementNode[];
  const nodes = [...((html?.children[1] as ElementNode | undefined)?.children ?? [])];
  const content = [...nodes];
  for (const node of nodes) {
    if (node.isText) continue;
    node.start = node.end = at;
    for (const child of node.children) nodes.push(child);
  }
  return content;
}

/** The tree of some JSON values, each in the `<body>` under its name. The nodes are not numbered yet. */
export function buildJsonTree(sources: readonly NamedJson[]): ElementNode {
  const builder = new TreeBuilder();
  for (const { value } of sources) resolveCaches(value);
  const elements = sources.map(({ name, value }) =>
    builder.element(value, {
      key: name || undefined,
      name: builder.nameOf(name),
      depth: 1,
      levelsLeft: Number.POSITIVE_INFINITY,
    }),
  );
  const around = (tag: string, children: ElementNode[]): ElementNode =>
    Object.assign(new ElementNode(tag, []), { children });
  return around('#document', [around('html', [around('body', elements)])]);
}
