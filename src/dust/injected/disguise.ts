import { attribute, type ElementNode } from '../../page/tree.js';
import { NO_STYLE, pixels, type Style, styleOf } from './style.js';

/**
 * How an element's own style sets it apart from the flow of the page. `undisplayed` is how sites hide their menus and
 * tabs; `concealed` is out of sight yet still laid out, which is how spam hides from people but not from crawlers.
 */
type Disguise = 'undisplayed' | 'concealed' | 'overlay' | 'boxed';

const OFF_SCREEN_PIXELS = 300;
const USUAL_FONT_PIXELS = 16;
const UNREADABLE_FONT_PIXELS = 4;
export const SPECK_PIXELS = 2;
const FAINTEST_OPACITY = 0.05;
/** An element that is placed absolutely covers the page only if it is also stacked this high. */
const OVERLAY_Z_INDEX = 100;
const NO_INK = /^(?:transparent|(?:rgb|hsl)a?\((?:(?:[^,]*,){3}|[^/]*\/)0(?:\.0*)?%?\)|#\w{3}0|#\w{6}00)$/;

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
  const clips = ['overflow', 'overflow-x', 'overflow-y'].some((name) => /hidden|clip|auto/.test(style.get(name) ?? ''));
  const ink = colour(style.get('color'));
  return (
    some('text-indent margin-left margin-top', (length) => length <= -OFF_SCREEN_PIXELS) ||
    (isPlaced && some('left top right bottom', (length) => length <= -OFF_SCREEN_PIXELS)) ||
    (isPlaced && some('left right', (length) => length >= 10 * OFF_SCREEN_PIXELS)) ||
    (clips && some('height width max-height max-width', (length) => length <= SPECK_PIXELS)) ||
    (element.tag === 'marquee' && sizeOf(element).some((length) => length <= 4 * SPECK_PIXELS)) ||
    pixels(style.get('font-size'), USUAL_FONT_PIXELS) <= UNREADABLE_FONT_PIXELS ||
    pixels(style.get('opacity'), 1) <= FAINTEST_OPACITY ||
    /^rect\((?:\s*[01](?:px)?[\s,]*){4}\)/.test(style.get('clip') ?? '') ||
    /^(?:inset\((?:50|100)%|circle\(0)/.test(style.get('clip-path') ?? '') ||
    /scale[xy]?\(0\)|translate[xy]?\(-\d{4}/.test(style.get('transform') ?? '') ||
    NO_INK.test(ink ?? '') ||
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
