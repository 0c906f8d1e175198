import { isTraversal, parse, type Selector, SelectorType, stringify } from 'css-what';
import { getOrAdd } from '../../base/collections.js';
import { onDemand } from '../../base/on-demand.js';
import { type ElementTest, tryCompileCss } from '../css.js';
import { perText } from '../derived.js';
import { attribute, type ElementNode } from '../tree.js';
import { parseSheet, type Sheet, type StyleRule } from './style-rules.js';

const parsel = onDemand<typeof import('parsel-js')>('parsel-js');

/** The pages of a site repeat their style sheets, so the latest ones are kept indexed. */
const MOST_CHARACTERS_KEPT = 10_000_000;
/** No real selector has more, and matching recurses over them. */
const MOST_PARTS = 500;
const SPECIFICITY_BASE = 100;
/** A browser drops the whole rule for one selector that only other browsers know. */
const OF_OTHER_BROWSERS = /:-(moz|ms|o)-/;

/** One selector of a rule. */
export interface IndexedRule {
  rule: StyleRule;
  selector: Selector[];
  position: number;
  /** These two are worked out when they are first needed. */
  specificity?: number;
  test?: ElementTest;
}

/** Rules by the id, class, tag or attribute that their subject must have, so that an element meets only a few. */
export interface RuleIndex extends Record<'id' | 'class' | 'tag' | 'attribute', Map<string, IndexedRule[]>> {
  sheet: Sheet;
}

type Key = [kind: 'id' | 'class' | 'tag' | 'attribute', name: string];

const indexes = new Map<string, RuleIndex>();
let charactersKept = 0;

export function indexOf(css: string): RuleIndex {
  const known = indexes.get(css);
  if (known) return known;
  if (charactersKept > MOST_CHARACTERS_KEPT) {
    indexes.clear();
    charactersKept = 0;
  }
  charactersKept += css.length;
  // A slice would keep its whole page alive.
  const copy = structuredClone(css);
  const sheet = parseSheet(copy);
  const index: RuleIndex = { sheet, id: new Map(), class: new Map(), tag: new Map(), attribute: new Map() };
  for (const [position, rule] of sheet.rules.entries()) {
    for (const selector of selectorsOf(rule)) {
      const [kind, name] = subjectKey(selector) ?? ['tag', '*'];
      getOrAdd(index[kind], name, () => []).push({ rule, selector, position });
    }
  }
  indexes.set(copy, index);
  return index;
}

function selectorsOf({ selectors }: StyleRule): Selector[][] {
  const isForElement = (parts: Selector[]): boolean => parts.every(({ type }) => type !== SelectorType.PseudoElement);
  try {
    return OF_OTHER_BROWSERS.test(selectors) ? [] : parse(selectors).filter(isForElement);
  } catch {
    // Browsers skip a rule that they cannot read, too.
    return [];
  }
}

/** css-what gives `#a` and `.a` as attribute tests, and tells them from `[id=a]` by their letter case rule. */
function keyOf(part: Selector): Key | undefined {
  if (part.type === SelectorType.Tag) return ['tag', part.name.toLowerCase()];
  if (part.type === SelectorType.Attribute) {
    return part.ignoreCase === 'quirks'
      ? [part.name as 'id' | 'class', part.value]
      : ['attribute', part.name.toLowerCase()];
  }
  const inner = part.type === SelectorType.Pseudo && /^(is|where)$/.test(part.name) ? part.data : undefined;
  return Array.isArray(inner) && inner.length === 1 ? subjectKey(inner.flat()) : undefined;
}

function subjectKey(selector: Selector[]): Key | undefined {
  const keys = selector.slice(selector.findLastIndex(isTraversal) + 1).map(keyOf);
  return keys.find((key) => key && key[0] !== 'tag') ?? keys.find(Boolean);
}

/** What a name says does not count, and parsel cannot read every escape in one, as in `.\@md\:grid`. */
function withPlainNames(selector: Selector[]): Selector[] {
  return JSON.parse(JSON.stringify(selector), (key, value) =>
    (key === 'name' || key === 'value') && /[^\w-]|^[\d-]/.test(value) ? 'x' : value,
  );
}

export function specificityOf(rule: IndexedRule): number {
  const { specificity, specificityToNumber } = parsel();
  rule.specificity ??= specificityToNumber(specificity(stringify([withPlainNames(rule.selector)])), SPECIFICITY_BASE);
  return rule.specificity;
}

function addMatching(matching: IndexedRule[], rules: IndexedRule[] | undefined, element: ElementNode): void {
  if (!rules) return;
  for (const rule of rules) {
    rule.test ??= (rule.selector.length < MOST_PARTS && tryCompileCss([rule.selector])) || ((): boolean => false);
    if (rule.test(element)) matching.push(rule);
  }
}

const classesIn = perText((names): readonly string[] => names.match(/\S+/g) ?? []);

/** In the order of the sheet. */
export function matchingRules(index: RuleIndex, element: ElementNode): IndexedRule[] {
  const matching: IndexedRule[] = [];
  addMatching(matching, index.tag.get('*'), element);
  addMatching(matching, index.tag.get(element.tag), element);
  for (const { name, value } of element.attrs) {
    if (index.attribute.size) addMatching(matching, index.attribute.get(name), element);
    if (name === 'id') addMatching(matching, index.id.get(value), element);
  }
  if (index.class.size)
    for (const name of classesIn(attribute(element, 'class') ?? ''))
      addMatching(matching, index.class.get(name), element);
  return matching.length > 1 ? matching.sort((a, b) => a.position - b.position) : matching;
}
