import { getOrAdd } from '../../base/collections.js';
import { tryCompileCss } from '../css.js';
import { perPage } from '../derived.js';
import { attribute, classesOf, type ElementNode, type Page } from '../tree.js';
import { type Declaration, mediaApplies, parseDeclarations, parseStyleRules } from './style-rules.js';

const INLINE_RANK = 1e9;
const IMPORTANT_RANK = 2e9;
/** The pages of a site repeat their style sheets, so the latest ones are kept indexed. */
const MOST_CHARACTERS_KEPT = 10_000_000;
/** No real selector is longer, and matching recurses over its parts. */
const LONGEST_SELECTOR = 2000;

interface IndexedRule {
  selector: string;
  declarations: Declaration[];
  position: number;
  test?: (element: ElementNode) => boolean;
  specificity?: number;
}

/** Rules by the id, class, tag or attribute that their subject must have, so that an element meets only a few. */
type RuleIndex = Record<'id' | 'class' | 'tag' | 'attribute', Map<string, IndexedRule[]>>;

export type CascadedStyle = Partial<Record<Declaration['property'], string>>;

const indexes = new Map<string, RuleIndex>();
let charactersKept = 0;
const NO_STYLE: CascadedStyle = {};

function indexOf(css: string): RuleIndex {
  const known = indexes.get(css);
  if (known) return known;
  if (charactersKept > MOST_CHARACTERS_KEPT) {
    indexes.clear();
    charactersKept = 0;
  }
  charactersKept += css.length;
  // A slice would keep its whole page alive.
  const copy = structuredClone(css);
  const index: RuleIndex = { id: new Map(), class: new Map(), tag: new Map(), attribute: new Map() };
  for (const [position, { selectors, declarations }] of parseStyleRules(copy).entries()) {
    for (const selector of splitSelectorList(selectors)) {
      if (selector.length > LONGEST_SELECTOR || /(?<!\\):(:|(before|after)\b)/.test(selector)) continue;
      const [kind, name] = subjectKey(selector);
      getOrAdd(index[kind], name, () => []).push({ selector, declarations, position });
    }
  }
  indexes.set(copy, index);
  return index;
}

function splitSelectorList(list: string): string[] {
  const selectors: string[] = [];
  let [depth, start] = [0, 0];
  for (const { 0: mark, index } of list.matchAll(/\\.|[()[\],]/g)) {
    if (mark === '(' || mark === '[') depth++;
    else if (mark === ')' || mark === ']') depth--;
    else if (mark === ',' && depth === 0) {
      selectors.push(list.slice(start, index).trim());
      start = index + 1;
    }
  }
  return [...selectors, list.slice(start).trim()];
}

/** Escapes stay whole, since utility classes are full of them: `.data-\[open\]\:hidden`. */
function subjectKey(selector: string): [keyof RuleIndex, string] {
  const bare = selector
    .replace(/(?<=^|\s):(?:where|is)\(([\w.#-]+)\)/g, '$1')
    .replace(/(\\.)|(\[[\w-]*)[^\]]*(\])|\((?:[^()]|\([^()]*\))*\)/g, '$1$2$3');
  const subject = bare.match(/(?:\\[\da-f]{1,6} ?|\\.|[^\s>+~\\])+/gi)?.at(-1) ?? '';
  const [, mark, name] = /([#.])((?:[^.#:[\\]|\\.)+)/.exec(subject) ?? [];
  if (name) return [mark === '#' ? 'id' : 'class', name.replace(/\\(?:([\da-f]{1,6}) ?|(.))/gi, unescaped)];
  const attributeName = /\[([\w-]+)\]/.exec(subject)?.[1];
  if (attributeName) return ['attribute', attributeName.toLowerCase()];
  return ['tag', /^[\w-]+(?![\w\\-])/.exec(subject)?.[0].toLowerCase() ?? '*'];
}

function unescaped(_: string, code: string | undefined, character: string): string {
  return code ? String.fromCharCode(Number.parseInt(code, 16)) : character;
}

function specificityOf(selector: string): number {
  const bare = selector.replace(/:where\([^)]*\)|\\.|:(?:not|is|has)(?=\()/g, '').replace(/\[[^\]]*\]/g, '.a');
  const occurrences = (pattern: RegExp): number => bare.match(pattern)?.length ?? 0;
  return occurrences(/#/g) * 1e4 + occurrences(/[.:]/g) * 100 + occurrences(/(?:^|[\s>+~(])[a-z]/gi);
}

/** The rules of the document, and of each shadow root by its host. */
const rulesOf = perPage((page: Page): Map<ElementNode | undefined, RuleIndex> => {
  const sheets = new Map<ElementNode | undefined, string>();
  for (const element of page.elements) {
    const text = element.tag === 'style' ? element.children[0] : undefined;
    if (!text?.isText || !mediaApplies(attribute(element, 'media') ?? '')) continue;
    if (!/^(text\/css)?$/i.test(attribute(element, 'type') ?? '')) continue;
    const host = page.shadowHosts.get(element);
    if (/display|visibility/i.test(text.data)) sheets.set(host, `${sheets.get(host) ?? ''}\n${text.data}`);
  }
  return new Map([...sheets].map(([host, css]) => [host, indexOf(css)]));
});

function addMatching(matching: IndexedRule[], rules: IndexedRule[] | undefined, element: ElementNode): void {
  if (!rules) return;
  for (const rule of rules) {
    rule.test ??= tryCompileCss(rule.selector) ?? ((): boolean => false);
    if (rule.test(element)) matching.push(rule);
  }
}

function matchingRules(element: ElementNode): IndexedRule[] {
  const matching: IndexedRule[] = [];
  const index = rulesOf(element.page).get(element.page.shadowHosts.get(element));
  if (!index) return matching;
  addMatching(matching, index.tag.get('*'), element);
  addMatching(matching, index.tag.get(element.tag), element);
  for (const { name, value } of element.attrs) {
    addMatching(matching, index.attribute.get(name), element);
    if (name === 'id') addMatching(matching, index.id.get(value), element);
  }
  if (index.class.size) for (const name of classesOf(element)) addMatching(matching, index.class.get(name), element);
  return matching.length > 1 ? matching.sort((a, b) => a.position - b.position) : matching;
}

/** The `display` and `visibility` that the page's `<style>` elements and the `style` attribute give an element. */
export function cascadedStyle(element: ElementNode): CascadedStyle {
  const rules = matchingRules(element);
  const inline = attribute(element, 'style');
  if (!rules.length && !inline) return NO_STYLE;
  const style: CascadedStyle = {};
  const ranks = { display: -1, visibility: -1 };
  const apply = (declarations: Declaration[], specificity: number): void => {
    for (const { property, value, important } of declarations) {
      const rank = specificity + (important ? IMPORTANT_RANK : 0);
      if (rank >= ranks[property]) [style[property], ranks[property]] = [value, rank];
    }
  };
  for (const rule of rules) {
    rule.specificity ??= specificityOf(rule.selector);
    apply(rule.declarations, rule.specificity);
  }
  if (inline) apply(parseDeclarations(inline), INLINE_RANK);
  return style;
}
