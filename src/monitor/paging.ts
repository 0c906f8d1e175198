import { jsonKindOf } from '../page/json/nodes.js';
import { NAMING_ATTRIBUTES } from '../page/meaning/names.js';
import { textOf } from '../page/text.js';
import { attribute, type ElementNode, type Page } from '../page/tree.js';
import { absoluteUrl, isUrlAttribute } from '../page/urls.js';
import { isHidden } from '../page/visibility.js';
import { type Direction, saysPaging } from '../text/phrases.js';
import { splitCamelCase, wordsOf } from '../text/words.js';
import type { Pattern } from '../wrapper/patterns.js';

const DIRECTIONS: readonly Direction[] = ['next', 'previous'];

/** Which way a pattern turns pages, if it is one link with a name such as `next` or `previousPage`. */
export function directionOf({ name, many, attribute = '', definition }: Pattern): Direction | undefined {
  const isLink = isUrlAttribute(attribute) || definition.type === 'url' || definition.rule?.xpath?.endsWith('@href');
  return isLink && !many ? DIRECTIONS.find((direction) => saysPaging(name, direction)) : undefined;
}

const namesOf = (element: ElementNode): string[] =>
  NAMING_ATTRIBUTES.flatMap((name) => wordsOf(splitCamelCase(attribute(element, name) ?? '')));

/** A last page often keeps its link, switched off or leading to itself. */
function leadsAway(link: ElementNode, names: readonly string[]): boolean {
  const href = attribute(link, 'href')?.trim() ?? '';
  const isOff = names.includes('disabled') || attribute(link, 'aria-disabled') === 'true';
  return !isOff && !/^($|#|javascript:)/i.test(href) && absoluteUrl(link, href).split('#')[0] !== link.page.url;
}

/** A working link that the page itself says leads this way. */
export function pagingLinkOn({ elements }: Page, direction: Direction): ElementNode | undefined {
  return elements.find((link) => {
    if (jsonKindOf(link) === 'string')
      return /^(https?:|[/?])/.test(textOf(link)) && saysPaging(namesOf(link).join(' '), direction);
    if (link.tag !== 'link' && (link.tag !== 'a' || isHidden(link))) return false;
    const names = [link, link.parent ?? link].flatMap(namesOf);
    const labels = [textOf(link), ...['rel', 'aria-label', 'title'].map((name) => attribute(link, name) ?? '')];
    const isNamed = [...names, ...labels].some((label) => saysPaging(label, direction));
    return isNamed && leadsAway(link, names);
  });
}
