import { distinct, getOrAdd } from '../../base/collections.js';
import { containerApplies, isSupported, mediaApplies } from './conditions.js';

/** `display` and `visibility`, and the custom properties that are named after them. */
const DECLARATION =
  /(?:^|[;\s])(display|visibility|--[\w-]{0,60}(?:display|visib)[\w-]{0,60})\s*:([\w\s(),-]+)(!\s*important\s*)?(?=;|$)/gi;
const MENTIONS_VISIBILITY = /display|visib/i;
const COMMENT = /\/\*[\s\S]*?(?:\*\/|$)/g;
const COMMENT_OR_STRING =
  /\\.|\/\*[\s\S]*?(?:\*\/|$)|<!--|-->|"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|'[^'\\\n]*(?:\\.[^'\\\n]*)*'?|url\([^"')]+\)?/g;
const IMPORT =
  /@import\s*(?:url\(\s*)?(?:"([^"\n]*)"|'([^'\n]*)'|([^\s)"']+))\s*\)?\s*(layer(?:\(([^)]*)\))?)?\s*(?:supports(\((?:[^()]|\([^()]*\))*\)))?([^;{}]*)/gi;
/** No real selector is longer, and each level of nesting can multiply its length. */
const LONGEST_SELECTOR = 2000;
/** Judging a block's conditions recurses over the blocks around it. */
const MOST_NESTING = 100;
const CONDITIONS = new Map(Object.entries({ media: mediaApplies, container: containerApplies, supports: isSupported }));

export interface Declaration {
  property: string;
  value: string;
  important: boolean;
}

export interface StyleRule {
  selectors: string;
  declarations: Declaration[];
  /** As in `framework.base`. Empty outside any layer. */
  layer: string;
}

/** What a style sheet says of visibility on a desktop screen. */
export interface Sheet {
  /** In the order in which they are first named. */
  layers: string[];
  rules: StyleRule[];
}

interface Block {
  /** Those of the rule that it is, or is nested in. */
  selectors: string;
  layer: string;
  /** The conditions around it. They are judged only if it holds a rule that matters. */
  applies(): boolean;
}

/** The `display` and `visibility` declarations of a block or a `style` attribute. */
export function parseDeclarations(block: string): Declaration[] {
  if (!MENTIONS_VISIBILITY.test(block)) return [];
  return [...block.replace(COMMENT, '').matchAll(DECLARATION)].map(([, property = '', value = '', important]) => ({
    property: property.toLowerCase(),
    value: value.trim().toLowerCase(),
    important: Boolean(important),
  }));
}

export function isHiding({ property, value }: Declaration): boolean {
  return value === (property === 'display' ? 'none' : 'hidden') && !property.startsWith('--');
}

const inLayer = (outer: string, inner: string): string => (outer && inner ? `${outer}.${inner}` : outer || inner);

function nestedIn(parent: string, selectors: string): string {
  if (!parent) return selectors;
  // A selector that is not complete matches nothing, and neither does one that is nested in it.
  if (parent.length * selectors.split(/[&,]/).length > LONGEST_SELECTOR) return '>';
  const list = selectors.match(/(?:\\.|\((?:[^()]|\([^()]*\))*\)|\[[^\]]*\]|[^,])+/g) ?? [];
  return list.map((one) => (one.includes('&') ? one : `& ${one}`).replaceAll('&', () => `:is(${parent})`)).join();
}

/** Calls `onRule` with each run of declarations in a sheet, and gives the sheet's layers. */
function walk(sheet: string, onRule: (declarations: string, block: Block) => void): string[] {
  const css = sheet.replace(COMMENT_OR_STRING, (text) => (/^[/<-]/.test(text) ? '' : text.replace(/[{};]/g, ' ')));
  const layers: string[] = [];
  const judged = new Map<string, boolean>();
  const blockFor = (prelude: string, outer: Block): Block => {
    const { selectors, layer, applies } = outer;
    if (!prelude.startsWith('@')) return { selectors: nestedIn(selectors, prelude), layer, applies };
    const [, name = '', rest = ''] = /^@([\w-]*)\s*(.*)/s.exec(prelude) ?? [];
    if (name.toLowerCase() === 'layer') {
      layers.push(inLayer(layer, rest || `unnamed-${sheet.length}-${layers.length}`));
      return { selectors, layer: layers.at(-1) ?? '', applies };
    }
    const holds = (): boolean => CONDITIONS.get(name.toLowerCase())?.(rest) ?? false;
    return {
      selectors,
      layer,
      applies: () => open.length < MOST_NESTING && applies() && getOrAdd(judged, prelude, holds),
    };
  };
  const top: Block = { selectors: '', layer: '', applies: () => true };
  const open: Block[] = [];
  const braces = /[{}]/g;
  for (let start = 0; start < css.length; start = braces.lastIndex || css.length) {
    const mark = braces.test(css) ? braces.lastIndex - 1 : css.length;
    const text = css.slice(start, mark);
    const block = open.at(-1) ?? top;
    const isOpening = css[mark] === '{';
    // Before a nested rule, the declarations and statements end at the last semicolon.
    const end = isOpening ? text.lastIndexOf(';') + 1 : text.length;
    if (end && block.selectors) onRule(text.slice(0, end), block);
    else if (end) for (const name of layersNamedIn(text.slice(0, end))) layers.push(inLayer(block.layer, name));
    if (isOpening) open.push(blockFor(text.slice(end).trim(), block));
    else open.pop();
  }
  return distinct(layers);
}

function layersNamedIn(statements: string): string[] {
  return [...statements.matchAll(/@layer\s([^;]*)/gi)].flatMap(([, names]) => names?.match(/[^\s,]+/g) ?? []);
}

/** Each rule of a style sheet that holds on a desktop screen. */
export function rulesIn(css: string): [selectors: string, block: string][] {
  const rules: [string, string][] = [];
  walk(css, (text, { selectors, applies }) => applies() && rules.push([selectors, text]));
  return rules;
}

export function parseSheet(css: string): Sheet {
  const rules: StyleRule[] = [];
  const layers = walk(css, (text, { selectors, layer, applies }) => {
    const declarations = parseDeclarations(text);
    if (declarations.length && applies()) rules.push({ selectors, declarations, layer });
  });
  return { layers, rules };
}

/** CSS that `parseSheet` reads back as the same sheet. */
export function formatSheet({ layers, rules }: Sheet): string {
  const written = rules.map(({ selectors, declarations, layer }) => {
    const block = declarations.map(
      ({ property, value, important }) => `${property}:${value}${important ? '!important' : ''}`,
    );
    const rule = `${selectors}{${block.join(';')}}`;
    return layer ? `@layer ${layer}{${rule}}` : rule;
  });
  return (layers.length ? `@layer ${layers.join()};` : '') + written.join('');
}

/** The sheets that a sheet imports on a desktop screen, each with the layer that it goes into. */
export function importsIn(css: string): { address: string; layer: string }[] {
  if (!/@import/i.test(css)) return [];
  const [beforeRules = ''] = css.replace(COMMENT, '').split('{', 1);
  return [...beforeRules.matchAll(IMPORT)].flatMap(([, double, single, bare, layered, name, supports, media = '']) => {
    const applies = mediaApplies(media.trim()) && (!supports || isSupported(supports));
    return applies
      ? [{ address: double ?? single ?? bare ?? '', layer: name?.trim() ?? (layered ? 'unnamed' : '') }]
      : [];
  });
}

/** The sheet with the ones that it imports before its own rules. Its own `@layer` statement sets their order. */
export function withImported(own: Sheet, imported: readonly { sheet: Sheet; layer: string }[]): Sheet {
  const layers = imported.flatMap(({ sheet, layer }) => ['', ...sheet.layers].map((inner) => inLayer(layer, inner)));
  const rules = imported.flatMap(({ sheet, layer }) =>
    sheet.rules.map((rule) => ({ ...rule, layer: inLayer(layer, rule.layer) })),
  );
  return { layers: distinct([...own.layers, ...layers]).filter(Boolean), rules: [...rules, ...own.rules] };
}
