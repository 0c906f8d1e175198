import { pagingLinkOn } from '../page/meaning/paging.js';
import { attribute, closest, type PageNode } from '../page/tree.js';
import { isUrlAttribute } from '../page/urls.js';
import { type Direction, saysPaging } from '../text/phrases.js';
import type { Pattern } from '../wrapper/patterns.js';

const DIRECTIONS: readonly Direction[] = ['next', 'previous'];

function isOneLink({ many, attribute = '', definition }: Pattern): boolean {
  return (
    !many &&
    Boolean(isUrlAttribute(attribute) || definition.type === 'url' || definition.rule?.xpath?.endsWith('@href'))
  );
}

/** Which way a pattern turns pages, if it is one link with a name such as `next` or `previousPage`. */
export function directionOf(pattern: Pattern): Direction | undefined {
  return isOneLink(pattern) ? DIRECTIONS.find((direction) => saysPaging(pattern.name, direction)) : undefined;
}

/** Which way a pattern turns pages whatever its name, if the page says so of the link that it has found. */
export function directionShown(pattern: Pattern, found: PageNode): Direction | undefined {
  const link = isOneLink(pattern) && closest(found, ({ tag }) => tag === 'a');
  const address = link && attribute(link, 'href');
  const leadsThere = (direction: Direction): boolean => {
    const shown = pagingLinkOn(found.page, direction);
    return shown !== undefined && attribute(shown, 'href') === address;
  };
  return address ? DIRECTIONS.find(leadsThere) : undefined;
}
