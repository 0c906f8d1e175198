import { decodeHTML } from 'entities/decode';
import { distinct, getOrAdd } from '../../base/collections.js';
import { collapseSpaces } from '../../text/spaces.js';
import { perPage } from '../derived.js';
import { jsonOfScript } from '../json/json-script.js';
import { plainOf } from '../json/value.js';
import { textOf } from '../text.js';
import { attribute, closest, type ElementNode, HTML_NAMESPACE, type Page, rawText } from '../tree.js';
import { type Named, sortThings } from './subject.js';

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

/** The built-in parser is the quicker, and nearly always enough. It rounds a number of 16 digits. */
function parseLeniently(script: ElementNode): unknown[] {
  const text = rawText(script);
  try {
    if (!/[:[,]\s*-?[\d.]{16}/.test(text)) return [JSON.parse(text)];
  } catch {
    // The forgiving reader has its turn.
  }
  return jsonOfScript(script).map(plainOf);
}

/** The elements that speak to machines, gathered in one walk over the page. */
const sourcesOf = perPage(({ elements }: Page): ElementNode[] =>
  elements.filter(({ tag }) => tag === 'meta' || tag === 'script' || tag === 'title'),
);

interface Thing extends Named {
  thing: Json;
  source: ElementNode;
}

const textIn = (value: unknown): string | undefined => [value].flat().find((one) => typeof one === 'string');

/** What the page's JSON-LD describes: its top objects, their graphs and their main entities. */
const allThingsOf = perPage((page: Page): Thing[] =>
  sourcesOf(page)
    .filter((element) => element.tag === 'script' && /ld\+json/i.test(attribute(element, 'type') ?? ''))
    .flatMap((source) =>
      parseLeniently(source)
        .flat()
        .flatMap((top) => (isObject(top) ? [top, top['@graph'], top.mainEntity].flat() : []))
        .filter(isObject)
        .map((thing) => ({
          thing,
          source,
          type: textIn(thing['@type'])?.replace(/.*\//, '') ?? '',
          name: decodeHTML(textIn(thing.headline ?? thing.name) ?? ''),
          url: textIn(thing.url),
        })),
    ),
);

const sortedThings = perPage((page: Page) => sortThings(page, allThingsOf(page), titleOf(page)));

/** The things that are the page's own, its subject first. Those of its neighbours, such as related products, are not. */
export const thingsOf = perPage((page: Page): Thing[] => {
  const { own, neighbours } = sortedThings(page);
  const others = new Set(neighbours);
  const things = allThingsOf(page).filter((thing) => !others.has(thing));
  return others.size || own.length < things.filter(({ type }) => type === own[0]?.type).length
    ? distinct([...own, ...things])
    : things;
});

/** Whether a JSON-LD script describes only neighbours, on a page that has a subject of its own. */
export function isBesideSubject(script: ElementNode): boolean {
  const { own, neighbours } = sortedThings(script.page);
  const isRival = ({ source, type }: Thing): boolean => source === script && own.some((one) => one.type === type);
  return neighbours.some(isRival) && !thingsOf(script.page).some(({ source }) => source === script);
}

/** Keys are `Type.property.property`. A thing stands for its text or name, so `Book.author` outlives either spelling. */
function dataOfThings(things: readonly Thing[]): Data {
  const data: Data = new Map();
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
  for (const { thing, source, type } of things) if (type) visit(thing, [type], source, 0);
  return data;
}

const jsonLd = perPage((page: Page): Data => dataOfThings(thingsOf(page)));
const jsonLdOfAll = perPage(
  (page: Page): Data => (sortedThings(page).neighbours.length ? dataOfThings(allThingsOf(page)) : jsonLd(page)),
);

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

/** A list may be one of other pages' things, as a catalogue is. A single value is of the page's own. */
export function dataAt(page: Page, key: string, isList = false): readonly Datum[] {
  if (key.startsWith('<')) return headData(page).get(key.toLowerCase()) ?? [];
  return (isList ? jsonLdOfAll : jsonLd)(page).get(key) ?? microdata(page).get(key) ?? [];
}

export function dataKeys(page: Page): string[] {
  return [...new Set([jsonLdOfAll, microdata, headData].flatMap((read) => [...read(page).keys()]))];
}
