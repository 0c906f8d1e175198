import { nameFromClass, nameFromLabel } from '../../learner/propose/naming.js';
import { labelOf } from '../../page/meaning/keys.js';
import { isGenerated, isState } from '../../page/meaning/names.js';
import { textOf } from '../../page/text.js';
import { ancestors, attribute, childElements, classesOf, type ElementNode } from '../../page/tree.js';
import { isMoney } from '../../text/prices.js';
import type { Finding } from './reading.js';

/** How many ancestors that only wrap an element may lend it their name. */
const MOST_WRAPPERS = 2;
/** These name no field, but will do for a record. */
const KINDS_OF_RECORD = ['card', 'entry', 'tile'];
const NAMES_BY_TAG: Record<string, string> = {
  a: 'link',
  h1: 'heading',
  img: 'image',
  time: 'date',
  address: 'address',
};

const asName = (text: string | undefined): string | undefined => nameFromLabel(text ?? '');

function ownName(element: ElementNode): string | undefined {
  const given = ['itemprop', 'data-testid', 'name'].map((name) => asName(attribute(element, name)));
  const chosen = [...classesOf(element), attribute(element, 'id') ?? '']
    .filter((name) => !isGenerated(name) && !isState(name) && !/\d/.test(name))
    .map((name) => nameFromClass(name));
  return [...given, ...chosen].find((name) => name && name.length > 1);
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
    classesOf(record).find((name) => KINDS_OF_RECORD.includes(name)) ??
    (record.tag === 'tr' ? 'row' : 'item')
  );
}
