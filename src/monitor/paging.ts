import { isUrlAttribute } from '../page/urls.js';
import { type Direction, saysPaging } from '../text/phrases.js';
import type { Pattern } from '../wrapper/patterns.js';

const DIRECTIONS: readonly Direction[] = ['next', 'previous'];

/** Which way a pattern turns pages, if it is one link with a name such as `next` or `previousPage`. */
export function directionOf({ name, many, attribute = '', definition }: Pattern): Direction | undefined {
  const isLink = isUrlAttribute(attribute) || definition.type === 'url' || definition.rule?.xpath?.endsWith('@href');
  return isLink && !many ? DIRECTIONS.find((direction) => saysPaging(name, direction)) : undefined;
}
