import { type RelationName, splitFeature } from '../../filter/features/features.js';
import { isSetAsLabel } from '../../page/meaning/labels.js';
import { isGenerated, isState } from '../../page/meaning/names.js';
import { neighbourText } from '../../page/meaning/neighbours.js';
import type { Span } from '../../page/span.js';
import { tagSet } from '../../page/tags.js';
import type { PageNode } from '../../page/tree.js';
import { keywordsOf } from '../../text/words.js';
import type { Pattern } from '../../wrapper/patterns.js';

/**
 * How unlikely each kind of evidence is to hold on the next page, or after the next deploy. With one example many
 * features split the training set perfectly, so this table decides: meaning before names, names before position.
 */
const PROPERTY_COSTS: Record<string, number> = {
  '@itemprop': 1,
  column: 1,
  step: 1,
  label: 1.2,
  'row-label': 1.2,
  id: 1.6,
  '@rel': 1.6,
  class: 1.8,
  '@data-*': 2.2,
  lead: 2.2,
  heading: 2.2,
  '@itemtype': 2.2,
  '@role': 2.2,
  '@aria-label': 2.4,
  word: 3.2,
  topic: 3.6,
  tag: 2.8,
  struck: 2,
  colour: 3,
  weight: 3.2,
  size: 3.4,
  'is-*': 3,
  row: 3,
  link: 3.2,
  protocol: 3.4,
  host: 3.4,
  '@*': 3.4,
  style: 3.4,
  after: 3.8,
  starts: 6.5,
  holds: 4.5,
  position: 4.5,
  turn: 4.5,
  outline: 4.8,
  children: 5,
  ends: 7,
  'position-from-end': 5.5,
  address: 8,
  text: 11,
};

const RELATION_COSTS: Record<RelationName, number> = {
  parent: 0.4,
  ancestor: 0.6,
  grandparent: 0.8,
  inner: 1.2,
  previous: 1.2,
  'great-grandparent': 1.4,
  next: 1.8,
};

export const SURCHARGES = {
  generatedName: 5,
  stateName: 4,
  layoutName: 2,
  /** A grid cell's width changes with the number of columns that a page happens to have. */
  gridWidth: 4,
  plainTag: 1.5,
  /** For each word of a text past the second, up to three: long texts are content. */
  word: 0.8,
  number: 1.5,
  /** A text before the value that is not set as a label. */
  unsetLabel: 1.6,
  /** A text that other parent instances do not have, or that is another pattern's value. */
  data: 5,
  /** Evidence that only one item of a list can have, where the examples show lists of one. */
  singleItem: 5,
  /** A test that accepts for the lack of something. */
  absence: 1.5,
};

/** Evidence that repeats the pattern's own name costs this share. */
const NAMESAKE_FACTOR = 0.55;

const TEXT_PROPERTIES = tagSet('label row-label lead after heading topic holds column starts ends text');
const NAME_PROPERTIES = tagSet('class id word');
const PLAIN_TAGS = tagSet('#text a b body center div em font html i li p span strong table tbody td tr');
/** Names that say how an element looks, such as `mt-2`, `col-6`, `md:flex` and `clearfix`. */
const LAYOUT_NAMES = [
  /^-?[mp][trblxy]?-/,
  /^(col|row|grid|flex|gap|text|font|bg|border|[wh]|d|is|has|js|no|justify|items|align|span|u)([-_\d]|$)/,
  /[:[]/,
  /^(clear(fix)?|container|wrap(per)?|inner|left|right|center|block|relative|small|large|medium|bold)$/,
];

const GRID_WIDTH = /^(col|span|small|medium|large)(-[a-z]+)?-?\d+$/;

export function isPlainTag(tag: string): boolean {
  return PLAIN_TAGS.has(tag);
}

export function isTextual(feature: string): boolean {
  return TEXT_PROPERTIES.has(splitFeature(feature).property);
}

/** Whether a test rests on position, on a neighbour's number, or on a name that a build tool made up. */
export function isBrittle(feature: string, value: string): boolean {
  const { property } = splitFeature(feature);
  if (TEXT_PROPERTIES.has(property)) return property === 'text' || !/\p{L}/u.test(value);
  return /^(position|address|children)/.test(property) || (NAME_PROPERTIES.has(property) && isGenerated(value));
}

/** Whether a name or text shares a word, or the start of one, with the pattern's name. */
export function echoesName(text: string, pattern: Pattern): boolean {
  const words = keywordsOf(text);
  const isKin = (a: string, b: string): boolean =>
    a === b || (Math.min(a.length, b.length) >= 5 && a.slice(0, 6) === b.slice(0, 6));
  return keywordsOf(pattern.name).some((own) => words.some((word) => isKin(own, word)));
}

export function hasSetLabel(node: PageNode, scope: Span): boolean {
  const label = neighbourText(node, scope, -1);
  return label !== undefined && isSetAsLabel(label);
}

function baseCost(property: string, value: string, pattern: Pattern): number {
  // A link's text says what the link is, and so does a label that starts the value's own text.
  if (property === 'text' && pattern.attribute) return 2;
  if (property === 'starts' && value.endsWith(':')) return PROPERTY_COSTS.label as number;
  const family = /^(@data-|is-|@)/.exec(property)?.[0];
  return (PROPERTY_COSTS[property] ?? PROPERTY_COSTS[`${family}*`]) as number;
}

function surcharge(property: string, value: string): number {
  if (property === 'tag') return PLAIN_TAGS.has(value) ? SURCHARGES.plainTag : 0;
  if (TEXT_PROPERTIES.has(property)) {
    const words = Math.min(Math.max(value.split(' ').length - 2, 0), 3);
    return words * SURCHARGES.word + (/[#\d]/.test(value) ? SURCHARGES.number : 0);
  }
  if (!NAME_PROPERTIES.has(property) && !property.startsWith('@data-')) return 0;
  if (isGenerated(value) || /^\d+$/.test(value)) return SURCHARGES.generatedName;
  if (isState(value)) return SURCHARGES.stateName;
  if (GRID_WIDTH.test(value)) return SURCHARGES.gridWidth;
  if (LAYOUT_NAMES.some((name) => name.test(value))) return SURCHARGES.layoutName;
  return /\d/.test(value) || value === 'present' ? SURCHARGES.number : 0;
}

export function costOf(feature: string, value: string, pattern: Pattern): number {
  const { relation, property } = splitFeature(feature);
  const cost =
    baseCost(property, value, pattern) + (relation ? RELATION_COSTS[relation] : 0) + surcharge(property, value);
  return property !== 'text' && echoesName(value, pattern) ? cost * NAMESAKE_FACTOR : cost;
}
