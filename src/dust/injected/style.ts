import { getOrAdd } from '../../base/collections.js';
import { perPage } from '../../page/derived.js';
import { mediaApplies } from '../../page/style/conditions.js';
import { rulesIn } from '../../page/style/style-rules.js';
import { attribute, classesOf, type ElementNode, type Page, rawText } from '../../page/tree.js';

/** What an element's `style` attribute and the simple rules of its page declare, in lower case. */
export interface Style {
  get(property: string): string | undefined;
}

export const NO_STYLE: Style = new Map();

const PIXELS_PER_UNIT = new Map(Object.entries({ em: 16, rem: 16, '%': 10, vw: 10, vh: 10, pt: 4 / 3 }));
const LENGTH = /^\s*(-?[\d.]+(?:e\d+)?)\s*([a-z%]*)/;
const COMMENT = /\/\*[\s\S]*?(?:\*\/|$)|<!--|-->/g;
const DECLARATION = /(?:^|;)\s*([a-z-]+)\s*:\s*([^;!]*)(!\s*important)?/g;
const TELLING_PROPERTY = /position|display|visibility|opacity|overflow|font-size|text-indent|clip|transform/i;
const NAMED_SUBJECT = /^[a-z]*([.#][\w-]+)$/i;
/** Each is looked through for every element that bears the name. */
const MOST_BLOCKS_A_NAME = 8;
const SIDES = ['top', 'right', 'bottom', 'left'];

/** The blocks of declarations that the page's `<style>` elements give to each lone class or id, the last first. */
const namedRules = perPage((page: Page): Map<string, string[]> => {
  const blocks = new Map<string, string[]>();
  const telling = new Set<string>();
  for (const sheet of page.elements) {
    if (sheet.tag !== 'style' || !mediaApplies(attribute(sheet, 'media') ?? '')) continue;
    for (const [selectors, block] of rulesIn(rawText(sheet))) {
      const names = selectors.split(',').flatMap((selector) => NAMED_SUBJECT.exec(selector.trim())?.[1] ?? []);
      for (const name of names) getOrAdd(blocks, name, () => []).push(block);
      if (TELLING_PROPERTY.test(block)) for (const name of names) telling.add(name);
    }
  }
  return new Map([...telling].map((name) => [name, blocks.get(name)?.slice(-MOST_BLOCKS_A_NAME).reverse() ?? []]));
});

/** The blocks of declarations that apply to an element, the one that wins first. */
function blocksOf(element: ElementNode): string[] {
  const inline = attribute(element, 'style');
  const blocks = inline ? [inline] : [];
  const rules = namedRules(element.page);
  if (!rules.size) return blocks;
  const names = [...classesOf(element).map((name) => `.${name}`), `#${attribute(element, 'id')}`];
  return blocks.concat(names.reverse().flatMap((name) => rules.get(name) ?? []));
}

/** The properties that a shorthand sets, as far as they can hide something. */
function longhandsOf(property: string, value: string): [property: string, value: string][] {
  if (property === 'font') return [['font-size', /(?:^|\s)(0(?![\d.])|[\d.]+[a-z%]+)/.exec(value)?.[1] ?? '']];
  if (property !== 'margin' && property !== 'inset') return [[property, value]];
  const [top = '', right = top, bottom = top, left = right] = value.split(/\s+/);
  const prefix = property === 'margin' ? 'margin-' : '';
  return [top, right, bottom, left].map((length, side) => [prefix + SIDES[side], length]);
}

type Declarations = Record<'important' | 'normal', Map<string, string>>;

function parseBlock(block: string): Declarations {
  const declarations: Declarations = { important: new Map(), normal: new Map() };
  for (const [, name = '', text = '', important] of block.toLowerCase().replace(COMMENT, '').matchAll(DECLARATION)) {
    for (const [property, value] of longhandsOf(name, text.trim())) {
      declarations[important ? 'important' : 'normal'].set(property, value);
    }
  }
  return declarations;
}

/** Many elements of a page have the same style. */
const parsedBlocks = perPage((_: Page) => new Map<string, Declarations>());

export function styleOf(element: ElementNode): Style {
  const blocks = element.attrs.length ? blocksOf(element) : [];
  if (!blocks.length) return NO_STYLE;
  const parsed = blocks.map((block) => getOrAdd(parsedBlocks(element.page), block, () => parseBlock(block)));
  const layers = [...parsed.map(({ important }) => important), ...parsed.map(({ normal }) => normal)];
  return { get: (property) => layers.find((layer) => layer.has(property))?.get(property) };
}

/** NaN for anything but a length, so that every comparison with it fails. A percentage is of `whole`, if that is given. */
export function pixels(length: string | undefined, whole?: number): number {
  const [, amount, unit = ''] = LENGTH.exec(length ?? '') ?? [];
  return Number(amount) * (unit === '%' && whole ? whole / 100 : (PIXELS_PER_UNIT.get(unit) ?? 1));
}
