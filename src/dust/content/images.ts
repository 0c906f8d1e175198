import { at } from '../../base/collections.js';
import { tagSet } from '../../page/tags.js';
import { attribute, type ElementNode } from '../../page/tree.js';
import { isHidden } from '../../page/visibility.js';
import { namesOf } from './markup-names.js';

export const MEDIA_TAGS = tagSet('audio embed iframe img object video');

const DECORATION_NAMES = tagSet('avatar badge divider emoji gravatar icon logo pixel separator spacer spinner sprite');
/** The standard sizes of display advertising. */
const BANNER_SIZES = tagSet(
  '120x600 160x600 300x50 300x250 300x600 320x50 320x100 336x280 468x60 728x90 970x90 970x250',
);
const AD_PATH = /\/(ads?|adverts?|adserver|pagead)\//i;
/** An image with no side longer than this is an icon; with one side as thin as a rule, it is a spacer or a counter. */
const ICON_PIXELS = 48;
const RULE_PIXELS = 4;

function pixels(image: ElementNode, side: string): number {
  return Number(/^\s*(\d+)(px)?\s*$/.exec(attribute(image, side) ?? '')?.[1]);
}

/** Why an image is noise wherever it stands, if it is. `link` is the link around it. */
export function imageFault(image: ElementNode, link: ElementNode | undefined): string | undefined {
  const address = attribute(image, 'data-src') ?? attribute(image, 'src') ?? '';
  const isLazy = attribute(image, 'data-src') !== undefined;
  const [width, height] = [pixels(image, 'width'), pixels(image, 'height')];
  const isBanner = BANNER_SIZES.has(`${width}x${height}`) && (link !== undefined || image.tag === 'iframe');
  if (isBanner || AD_PATH.test(address) || /\bsponsored\b/.test((link && attribute(link, 'rel')) ?? '')) {
    return 'advertisement';
  }
  const names = namesOf(image);
  // A formula is as small as an icon, and a part of its sentence.
  if (names.some((name) => name === 'math' || name === 'latex')) return undefined;
  const file = address.startsWith('data:') ? '' : at(address.split(/[?#]/), 0).split('/').at(-1);
  const isNamedSo = [...names, ...(file?.toLowerCase().split(/[^a-z]+/) ?? [])].some((name) =>
    DECORATION_NAMES.has(name),
  );
  const isThin = !isLazy && (width <= RULE_PIXELS || height <= RULE_PIXELS);
  const isSmall = width > RULE_PIXELS && width <= ICON_PIXELS && !(height > ICON_PIXELS);
  if (isNamedSo || isThin || isSmall) return 'decoration';
  return isHidden(image) && image.tag === 'img' ? 'hidden' : undefined;
}
