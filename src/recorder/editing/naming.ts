import { labelOf } from '../../page/meaning/keys.js';
import { isGenerated, isState } from '../../page/meaning/names.js';
import { tagSet } from '../../page/tags.js';
import { textOf } from '../../page/text.js';
import { ancestors, attribute, childElements, classesOf, type ElementNode } from '../../page/tree.js';
import { isMoney } from '../../text/prices.js';
import { keywordsOf, splitCamelCase, wordsOf } from '../../text/words.js';
import type { Finding } from './reading.js';

const MOST_WORDS = 3;
/** How many ancestors that only wrap an element may lend it their name. */
const MOST_WRAPPERS = 2;
/** Words that say how something is laid out, not what it is. */
const LAYOUT_WORDS = tagSet(`
  align auto base block bold border box btn center clearfix col container dark flex font gap grid inline inner item left
  light main muted outer primary relative right rounded row secondary semibold small text truncate wrap wrapper`);
const NAMES_BY_TAG: Record<string, string> = {
  a: 'link',
  h1: 'heading',
  img: 'image',
  time: 'date',
  address: 'address',
};

function asName(text: string | undefined): string | undefined {
  const parts = splitCamelCase(text ?? '')
    .split(/[\s_-]+/)
    .flatMap((part) => {
      const words = wordsOf(part).filter((word) => /^\p{L}/u.test(word));
      // A script without spaces is cut by length, so its pieces go together again.
      return /\p{Lo}/u.test(part) && words.length ? words.slice(0, MOST_WORDS).join('') : words;
    });
  return parts.slice(0, MOST_WORDS).join('_') || undefined;
}

function ownName(element: ElementNode): string | undefined {
  const given = ['itemprop', 'data-testid', 'name'].map((name) => attribute(element, name));
  // In `card__title`, the last part is the element's own.
  const chosen = [...classesOf(element), attribute(element, 'id') ?? '']
    .filter((name) => !isGenerated(name) && !isState(name) && !/[\d:]/.test(name))
    .map((name) => name.replace(/^.*__|--.*$/g, ''))
    .filter((name) => keywordsOf(name).some((word) => !LAYOUT_WORDS.has(word)));
  return [...given, ...chosen].map(asName).find((name) => name && name.length > 1);
}

function givenName({ element, value, attribute: read }: Finding): string | undefined {
  if (read === 'href' || read === 'src') return NAMES_BY_TAG[element.tag] ?? read;
  const wrappers = ancestors(element)
    .slice(0, MOST_WRAPPERS)
    .filter((above) => textOf(above) === textOf(element));
  const chain = [element, ...wrappers];
  return (
    asName(labelOf(element)) ??
    chain.map(ownName).find(Boolean) ??
    (isMoney(value ?? textOf(element)) ? 'price' : undefined) ??
    (chain.some(({ tag }) => /^h[2-6]$/.test(tag)) ? 'title' : undefined) ??
    chain.map(({ tag }) => NAMES_BY_TAG[tag]).find(Boolean) ??
    read?.replace(/\W/g, '_')
  );
}

/** From what the page calls a field, or else from what it looks like. A bare item takes the name of its list. */
export function fieldName(finding: Finding): string {
  const { tag, parent } = finding.element;
  const listName = (): string | undefined =>
    parent && childElements(parent).every((item) => item.tag === tag) ? givenName({ element: parent }) : undefined;
  return givenName(finding) ?? listName() ?? 'text';
}

export function recordName(record: ElementNode): string {
  return (
    asName(attribute(record, 'itemtype')?.split('/').at(-1)) ??
    ownName(record) ??
    (record.tag === 'tr' ? 'row' : 'item')
  );
}
