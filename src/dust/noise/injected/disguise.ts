import { getOrAdd } from '../../../base/collections.js';
import { perPage } from '../../../page/derived.js';
import { attribute, classesOf, type ElementNode, type Page, rawText } from '../../../page/tree.js';

/**
 * How an element's own style sets it apart from the flow of the page. `undisplayed` is how sites hide their menus and
 * tabs; `concealed` is out of sight yet still laid out, which is how spam hides from people but not from crawlers.
 */
export type Disguise = 'undisplayed' | 'concealed' | 'overlay' | 'boxed';
type Declarations = ReadonlyMap<string, string>;
type Style = Pick<Declarations, 'get'>;

const OFF_SCREEN_PIXELS = 300;
const UNREADABLE_FONT_PIXELS = 4;
export const SPECK_PIXELS = 2;
const FAINTEST_OPACITY = 0.05;
/** An element that is placed absolutely covers the page only if it is also stacked this high. */
const OVERLAY_Z_INDEX = 100;
const PIXELS_PER_UNIT: Record<string, number> = { em: 16, rem: 16, '%': 10, vw: 10, vh: 10, pt: 4 / 3 };
const DECLARATION = /(?:^|;)\s*([a-z-]+)\s*:\s*([^;!]*)/g;
const TELLING_PROPERTY = /position|display|visibility|opacity|overflow|font-size|text-indent|clip|transform/;
const NAMED_SUBJECT = /^\s*[a-z]*([.#][\w-]+)\s*$/i;
const NO_STYLE: Style = new Map();

/** The last block of declarations that the page's `<style>` elements give to each lone class or id. */
const namedRules = perPage((page: Page): Map<string, string> => {
  const rules = new Map<string, string>();
  for (const sheet of page.elements.filter(({ tag }) => tag === 'style')) {
    for (const rule of rawText(sheet).split('}')) {
      const [selectors = '', block = '', nested] = rule.split('{');
      if (nested !== undefined || !TELLING_PROPERTY.test(block)) continue;
      for (const selector of selectors.split(',')) {
        const name = NAMED_SUBJECT.exec(selector)?.[1];
        if (name) rules.set(name, block);
      }
    }
  }
  return rules;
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

function styleOf(element: ElementNode): Style {
  const blocks = element.attrs.length ? blocksOf(element) : [];
  if (!blocks.length) return NO_STYLE;
  const layers = blocks.map((block) => getOrAdd(stylesIn(element.page), block, () => parseStyle(block)));
  return { get: (property) => layers.find((layer) => layer.has(property))?.get(property) };
}

/** Many elements of a page have the same style. */
const stylesIn = perPage((_: Page) => new Map<string, Declarations>());

function parseStyle(block: string): Declarations {
  const declarations = block
    .toLowerCase()
    .replace(/\/\*[^*]*\*\//g, '')
    .matchAll(DECLARATION);
  return new Map(Array.from(declarations, ([, property = '', value = '']) => [property, value.trim()]));
}

/** NaN for anything but a length, so that every comparison with it fails. */
function pixels(length: string | undefined): number {
  const [, amount, unit = ''] = /^\s*(-?[\d.]+)\s*([a-z%]*)/.exec(length ?? '') ?? [];
  return Number(amount) * (PIXELS_PER_UNIT[unit] ?? 1);
}

/** The width and height that the markup states, or NaN. */
export function sizeOf(element: ElementNode): [width: number, height: number] {
  const style = styleOf(element);
  const side = (name: string): number => pixels(style.get(name) ?? attribute(element, name));
  return [side('width'), side('height')];
}

function colour(value: string | undefined): string | undefined {
  const named = value?.replace(/\s/g, '').replace(/^(white|rgb\(255,255,255\))$/, '#fff');
  return named?.replace(/^(black|rgb\(0,0,0\))$/, '#000').replace(/^#(.)\1(.)\2(.)\3$/, '#$1$2$3');
}

function isConcealed(element: ElementNode, style: Style): boolean {
  const some = (properties: string, test: (length: number) => boolean): boolean =>
    properties.split(' ').some((property) => test(pixels(style.get(property))));
  const isPlaced = /absolute|fixed|relative/.test(style.get('position') ?? '');
  const clips = /hidden|clip|auto/.test(style.get('overflow') ?? style.get('overflow-y') ?? '');
  const ink = colour(style.get('color'));
  return (
    some('text-indent margin-left margin-top', (length) => length <= -OFF_SCREEN_PIXELS) ||
    (isPlaced && some('left top right bottom', (length) => length <= -OFF_SCREEN_PIXELS)) ||
    (isPlaced && some('left right', (length) => length >= 10 * OFF_SCREEN_PIXELS)) ||
    (clips && some('height width max-height max-width', (length) => length <= SPECK_PIXELS)) ||
    (element.tag === 'marquee' && sizeOf(element).some((length) => length <= 4 * SPECK_PIXELS)) ||
    some('font-size', (length) => length <= UNREADABLE_FONT_PIXELS) ||
    Number(style.get('opacity')) <= FAINTEST_OPACITY ||
    /^rect\((?:\s*[01](?:px)?[\s,]*){4}\)/.test(style.get('clip') ?? '') ||
    /^(?:inset\((?:50|100)%|circle\(0)/.test(style.get('clip-path') ?? '') ||
    /scale[xy]?\(0\)|translate[xy]?\(-\d{4}/.test(style.get('transform') ?? '') ||
    ink === 'transparent' ||
    (ink !== undefined && ink === colour(style.get('background-color') ?? style.get('background')))
  );
}

function isOverlay(element: ElementNode, style: Style): boolean {
  if (element.tag === 'dialog') return attribute(element, 'open') !== undefined;
  const position = style.get('position');
  const isOnTop = Number(style.get('z-index')) >= OVERLAY_Z_INDEX;
  return position === 'fixed' || position === 'sticky' || (isOnTop && position === 'absolute');
}

export function disguiseOf(element: ElementNode): Disguise | undefined {
  const style = styleOf(element);
  const isUndisplayed = style.get('display') === 'none' || /hidden|collapse/.test(style.get('visibility') ?? '');
  if (isUndisplayed || attribute(element, 'hidden') !== undefined) return 'undisplayed';
  if (element.tag === 'table' && attribute(element, 'bgcolor')) return 'boxed';
  if (style === NO_STYLE && element.tag !== 'dialog' && element.tag !== 'marquee') return undefined;
  if (isConcealed(element, style)) return 'concealed';
  if (isOverlay(element, style)) return 'overlay';
  return /\b(background(-color)?|border)\s*:/i.test(attribute(element, 'style') ?? '') ? 'boxed' : undefined;
}

export function isHiddenByStyle(element: ElementNode): boolean {
  const disguise = disguiseOf(element);
  return disguise === 'undisplayed' || disguise === 'concealed';
}
