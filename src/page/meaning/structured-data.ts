import { decodeHTML } from 'entities/decode';
import { getOrAdd } from '../../base/collections.js';
import { collapseSpaces } from '../../text/spaces.js';
import { perPage } from '../derived.js';
import { textOf } from '../text.js';
import { attribute, closest, type ElementNode, HTML_NAMESPACE, type Page, rawText } from '../tree.js';

const DEEPEST_KEY = 4;
const DEEPEST_JSON = 30;

/** A value that the page states for machines, and the element that states it. */
interface Datum {
  text: string;
  source: ElementNode;
}

type Data = Map<string, Datum[]>;
export type Json = Record<string, unknown>;

export const isObject = (value: unknown): value is Json => typeof value === 'object' && value !== null;

function add(data: Data, key: string, text: string, source: ElementNode): void {
  const plain = /[&<]/.test(text) ? decodeHTML(decodeHTML(text).replace(/<\/?[a-z][^<>]*>/gi, ' ')) : text;
  const collapsed = collapseSpaces(plain);
  if (collapsed) getOrAdd(data, key, () => []).push({ text: collapsed, source });
}

function parseLeniently(script: ElementNode): unknown {
  try {
    // Sites leave raw line breaks in their strings.
    return JSON.parse(rawText(script).replace(/[\n\r\t]/g, ' '));
  } catch {
    return undefined;
  }
}

/** The elements that speak to machines, gathered in one walk over the page. */
const sourcesOf = perPage(({ elements }: Page): ElementNode[] =>
  elements.filter(({ tag }) => tag === 'meta' || tag === 'script' || tag === 'title'),
);

/** What the page's JSON-LD describes: its top objects, their graphs and their main entities. */
export const thingsOf = perPage((page: Page): { thing: Json; source: ElementNode }[] =>
  sourcesOf(page)
    .filter((element) => element.tag === 'script' && /ld\+json/i.test(attribute(element, 'type') ?? ''))
    .flatMap((source) =>
      [parseLeniently(source)]
        .flat()
        .flatMap((top) => (isObject(top) ? [top, top['@graph'], top.mainEntity].flat() : []))
        .filter(isObject)
        .map((thing) => ({ thing, source })),
    ),
);

/** Keys are `Type.property.property`. A thing stands for its text or name, so `Book.author` outlives either spelling. */
const jsonLd = perPage((page: Page): Data => {
  const data: Data = new Map();
  const things = thingsOf(page);
  const byId = new Map(things.map(({ thing }) => [thing['@id'], thing]));
  byId.delete(undefined);
  const visit = (value: unknown, key: string[], source: ElementNode, depth: number): void => {
    if (key.length > DEEPEST_KEY || depth > DEEPEST_JSON || value === null || value === undefined) return;
    if (Array.isArray(value)) {
      for (const item of value) visit(item, key, source, depth + 1);
    } else if (!isObject(value)) {
      add(data, key.join('.'), String(value), source);
    } else {
      const named = byId.get(value['@id'])?.name;
      if (key.length > 1) visit(value.itemListElement ?? value.text ?? value.name ?? named, key, source, depth + 1);
      for (const [name, inner] of Object.entries(value)) {
        const isRead = name.startsWith('@') || name === 'mainEntity' || (key.length > 1 && name === 'itemListElement');
        if (!isRead) visit(inner, [...key, name], source, depth + 1);
      }
    }
  };
  for (const { thing, source } of things) {
    const type = [thing['@type']].flat()[0];
    if (typeof type === 'string') visit(thing, [type.replace(/.*\//, '')], source, 0);
  }
  return data;
});

/** Microdata under the keys that JSON-LD would give it, since sites move from the one to the other. */
const microdata = perPage((page: Page): Data => {
  const data: Data = new Map();
  for (const element of page.elements) {
    const property = attribute(element, 'itemprop');
    const owner =
      property && element.parent && closest(element.parent, (above) => attribute(above, 'itemtype') !== undefined);
    if (!owner) continue;
    const type = attribute(owner, 'itemtype')?.replace(/.*\//, '').trim();
    add(data, `${type}.${property.trim()}`, attribute(element, 'content') ?? textOf(element, true), element);
  }
  return data;
});

/** The first text that each `<meta>` name has, and that of `<title>`. Sites write a name in any case. */
const headTexts = perPage((page: Page): Map<string, Datum> => {
  const texts = new Map<string, Datum>();
  for (const source of sourcesOf(page)) {
    const isTitle = source.tag === 'title' && source.namespace === HTML_NAMESPACE;
    const name = source.tag === 'meta' && (attribute(source, 'property') ?? attribute(source, 'name'));
    if (!isTitle && !name) continue;
    const text = collapseSpaces(isTitle ? rawText(source) : (attribute(source, 'content') ?? ''));
    if (text) getOrAdd(texts, name ? `<meta ${name.toLowerCase()}>` : '<title>', () => ({ text, source }));
  }
  return texts;
});

export const titleOf = (page: Page): string | undefined => headTexts(page).get('<title>')?.text;

export function metaOf(page: Page, name: string): string | undefined {
  return headTexts(page).get(`<meta ${name.toLowerCase()}>`)?.text;
}

const headData = perPage((page: Page): Data => {
  const data: Data = new Map();
  for (const [key, { text, source }] of headTexts(page)) add(data, key, text, source);
  return data;
});

export function dataAt(page: Page, key: string): readonly Datum[] {
  if (key.startsWith('<')) return headData(page).get(key.toLowerCase()) ?? [];
  return jsonLd(page).get(key) ?? microdata(page).get(key) ?? [];
}

export function dataKeys(page: Page): string[] {
  return [...new Set([jsonLd, microdata, headData].flatMap((read) => [...read(page).keys()]))];
}
