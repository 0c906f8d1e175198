import { nameWords, wordsIn } from '../page/meaning/names.js';
import { tagSet } from '../page/tags.js';
import { textOf } from '../page/text.js';
import { attribute, type ElementNode, type Page } from '../page/tree.js';
import { absoluteUrl, isUrlAttribute } from '../page/urls.js';
import { isHidden } from '../page/visibility.js';
import type { Pattern } from '../wrapper/patterns.js';

/** The words for one way of turning pages. */
type Direction = ReadonlySet<string>;

const DIRECTIONS: readonly Direction[] = [
  tagSet('next older weiter nächste suivant suivante siguiente successiva próxima volgende › » → >'),
  tagSet('prev previou newer zurück vorherige précédent précédente anterior precedente vorige ‹ « ← <'),
];
/** With any other word, as in "next delivery", a name is about something else. */
const FILLERS = tagSet('the page link url href button post result seite pagina página');

function says(label: string, direction: Direction): boolean {
  const words = wordsIn(label).filter((word) => !FILLERS.has(word));
  return words.length ? words.every((word) => direction.has(word)) : direction.has(label.trim());
}

/** Which way a pattern turns pages, if it is one link with a name such as `next` or `previousPage`. */
export function directionOf({ name, many, attribute = '', definition }: Pattern): Direction | undefined {
  const isLink = isUrlAttribute(attribute) || definition.type === 'url' || definition.rule?.xpath?.endsWith('@href');
  return isLink && !many ? DIRECTIONS.find((direction) => says(name, direction)) : undefined;
}

/** A last page often keeps its link, switched off or leading to itself. */
function leadsAway(link: ElementNode, names: readonly string[]): boolean {
  const href = attribute(link, 'href')?.trim() ?? '';
  const isOff = names.includes('disabled') || attribute(link, 'aria-disabled') === 'true';
  return !isOff && !/^($|#|javascript:)/i.test(href) && absoluteUrl(link, href).split('#')[0] !== link.page.url;
}

/** A working link that the page itself says leads this way. */
export function pagingLinkOn({ elements }: Page, direction: Direction): ElementNode | undefined {
  return elements.find((link) => {
    if (link.tag !== 'link' && (link.tag !== 'a' || isHidden(link))) return false;
    const names = [link, link.parent ?? link].flatMap(nameWords);
    const labels = [textOf(link), ...['rel', 'aria-label', 'title'].map((name) => attribute(link, name) ?? '')];
    const isNamed = names.some((word) => direction.has(word)) || labels.some((label) => says(label, direction));
    return isNamed && leadsAway(link, names);
  });
}
