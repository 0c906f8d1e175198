import { at, getOrAdd } from '../../base/collections.js';
import { perPage } from '../derived.js';
import { attribute, type ElementNode, type Page } from '../tree.js';
import { linkedAddressOf, linkedSheetsOf, ownCssOf } from './linked-sheets.js';
import { indexOf, matchingRules, type RuleIndex, specificityOf } from './rule-index.js';
import { type Declaration, formatSheet, importsIn, parseDeclarations, withImported } from './style-rules.js';

/** Each outranks any number of the one before: specificity, a layer, the `style` attribute, `!important`. */
const [LAYER_RANK, INLINE_RANK, IMPORTANT_RANK] = [1e7, 1e13, 1e14];
const VARIABLE = /^var\(\s*([\w-]+)\s*(?:,(.*))?\)$/s;
const MOST_VARIABLE_DEPTH = 8;
const MOST_LAYER_DEPTH = 100;

export type CascadedStyle = Partial<Record<string, string>>;

/** The style sheets of the document or of one shadow root. */
interface Scope {
  sheets: RuleIndex[];
  /** The higher wins among normal declarations, and the lower among important ones. */
  layerRanks: Map<string, number>;
}

const NO_STYLE: CascadedStyle = {};

/** Layers rank in the order in which they are first named, and each above the layers inside it. */
function rankLayers(sheets: readonly RuleIndex[]): Map<string, number> {
  type Layers = Map<string, Layers>;
  const top: Layers = new Map();
  for (const name of sheets.flatMap(({ sheet }) => sheet.layers)) {
    name.split('.', MOST_LAYER_DEPTH).reduce((outer, part) => getOrAdd(outer, part, () => new Map()), top);
  }
  const inOrder = (layers: Layers, path: string[]): string[] => [
    ...[...layers].flatMap(([part, inner]) => inOrder(inner, [...path, part])),
    path.join('.'),
  ];
  return new Map(inOrder(top, []).map((name, rank) => [name, rank * LAYER_RANK]));
}

/** Each scope by its shadow host. */
const scopesOf = perPage((page: Page): Map<ElementNode | undefined, Scope> => {
  const linked = linkedSheetsOf(page);
  const texts = new Map<ElementNode | undefined, string[]>();
  for (const element of page.elements) {
    if (element.tag !== 'style' && !(linked.size && element.tag === 'link')) continue;
    const sheets = getOrAdd(texts, page.shadowHosts.get(element), () => ['']);
    const own = ownCssOf(element) ?? '';
    // A linked sheet stays apart, as its index is shared with the site's other pages. Runs of small ones are joined.
    const kept =
      element.tag === 'link' ? linked.get(linkedAddressOf(element) ?? '') : linked.size && importedBy(own, linked);
    if (kept) sheets.push(kept, '');
    if (/display|visib|@layer/i.test(own)) sheets[sheets.length - 1] += `\n${own}`;
  }
  const scopes = [...texts].map(([host, all]) => {
    const sheets = all.filter(Boolean).map(indexOf);
    return [host, { sheets, layerRanks: rankLayers(sheets) }] as const;
  });
  return new Map(scopes);
});

function importedBy(css: string, linked: ReadonlyMap<string, string | null>): string {
  const imported = importsIn(css).map(({ address, layer }) => ({
    sheet: indexOf(linked.get(address) ?? '').sheet,
    layer,
  }));
  return imported.length ? formatSheet(withImported({ layers: indexOf(css).sheet.layers, rules: [] }, imported)) : '';
}

function declaredStyle(element: ElementNode): CascadedStyle {
  const scope = scopesOf(element.page).get(element.page.shadowHosts.get(element));
  const inline = attribute(element, 'style');
  const sheets = scope?.sheets ?? [];
  const rules =
    sheets.length === 1
      ? matchingRules(at(sheets, 0), element)
      : sheets.flatMap((sheet) => matchingRules(sheet, element));
  if (!rules.length && !inline) return NO_STYLE;
  const style: CascadedStyle = {};
  const ranks: Partial<Record<string, number>> = {};
  const apply = (declarations: Declaration[], specificity: number, layerRank: number): void => {
    for (const { property, value, important } of declarations) {
      const rank = specificity + (important ? IMPORTANT_RANK - layerRank : layerRank);
      if (rank >= (ranks[property] ?? 0)) [style[property], ranks[property]] = [value, rank];
    }
  };
  for (const matched of rules) {
    const { declarations, layer } = matched.rule;
    apply(declarations, rules.length > 1 ? specificityOf(matched) : 0, scope?.layerRanks.get(layer) ?? 0);
  }
  if (inline) apply(parseDeclarations(inline), INLINE_RANK, 0);
  return style;
}

/** A variable that is not named after visibility was not kept, so it hides nothing. */
function resolved(value: string, element: ElementNode, depth = 0): string {
  const [, name = '', fallback = 'initial'] = VARIABLE.exec(value) ?? [];
  if (!/display|visib/.test(name) || depth > MOST_VARIABLE_DEPTH) return value;
  let given: string | undefined;
  for (let above: ElementNode | undefined = element; above && !given; above = above.parent)
    given = declaredStyle(above)[name];
  return resolved(given ?? fallback.trim(), element, depth + 1);
}

/** The `display` and `visibility` that the page's style sheets and the `style` attribute give an element. */
export function cascadedStyle(element: ElementNode): CascadedStyle {
  const style = declaredStyle(element);
  if (style.display?.startsWith('var(')) style.display = resolved(style.display, element);
  if (style.visibility?.startsWith('var(')) style.visibility = resolved(style.visibility, element);
  return style;
}
