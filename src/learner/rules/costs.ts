import { splitFeature } from '../../filter/features/features.js';
import { isSetAsLabel } from '../../page/meaning/labels.js';
import { isGenerated, isState } from '../../page/meaning/names.js';
import { neighbourText } from '../../page/meaning/neighbours.js';
import type { Span } from '../../page/span.js';
import { tagSet } from '../../page/tags.js';
import type { PageNode } from '../../page/tree.js';
import { keywordsOf } from '../../text/words.js';
import type { Pattern } from '../../wrapper/patterns.js';

/**
 * How unlikely each level of evidence is to hold on the next page, or after the next deploy. With one example many
 * features split the training set perfectly, so this decides: meaning before names, names before position.
 */
export const COSTS = { meaning: 1, names: 2, looks: 3.2, position: 4.6, content: 7, memory: 11 };

/** What is not listed counts as looks: `tag`, `word`, `style`, `link`, `is-date`, any other attribute. */
const LEVELS: [keyof typeof COSTS, RegExp][] = [
  ['meaning', /^(@itemprop|column|step|label|row-label)$/],
  ['names', /^(id|class|lead|heading|struck|@(rel|itemtype|role|aria-label|data-.*))$/],
  ['position', /^(position.*|turn|holds|outline|children)$/],
  ['content', /^(starts|ends|address)$/],
  ['memory', /^text$/],
];

export const SURCHARGES = {
  /** Evidence about an element around the candidate, and about one that is further off. */
  around: 0.5,
  further: 1.2,
  /** Evidence that says little: a plain tag, a layout class, a long text, a number, or the lack of something. */
  weak: 1.5,
  /** Evidence that goes with this one page or record: a generated name, a state, a grid's width, or data. */
  passing: 5,
};

/** What a rule pays for being wrong about as many unmarked candidates as there are instances. */
export const ERROR_COST = 16;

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

/** A grid cell's width changes with the number of columns that a page happens to have. */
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
  if (property === 'text' && pattern.attribute) return COSTS.names;
  if (property === 'starts' && value.endsWith(':')) return COSTS.meaning;
  return COSTS[LEVELS.find(([, properties]) => properties.test(property))?.[0] ?? 'looks'];
}

function surcharge(property: string, value: string): number {
  const { weak, passing } = SURCHARGES;
  if (property === 'tag') return PLAIN_TAGS.has(value) ? weak : 0;
  // The length of a long list differs from page to page, so a count into the tens seldom holds.
  if (property.startsWith('position')) return value.length > 1 ? weak : 0;
  if (TEXT_PROPERTIES.has(property)) return weak * (Number(value.split(' ').length > 2) + Number(/[#\d]/.test(value)));
  if (!NAME_PROPERTIES.has(property) && !property.startsWith('@data-')) return 0;
  if (isGenerated(value) || /^\d+$/.test(value) || isState(value) || GRID_WIDTH.test(value)) return passing;
  return /\d|^present$/.test(value) || LAYOUT_NAMES.some((name) => name.test(value)) ? weak : 0;
}

export function costOf(feature: string, value: string, pattern: Pattern): number {
  const { relation, property } = splitFeature(feature);
  const distance = relation ? SURCHARGES[relation === 'parent' || relation === 'ancestor' ? 'around' : 'further'] : 0;
  const cost = baseCost(property, value, pattern) + distance + surcharge(property, value);
  return property !== 'text' && echoesName(value, pattern) ? cost * NAMESAKE_FACTOR : cost;
}
