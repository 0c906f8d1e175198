/** The viewport that media queries are judged by on a plain page: Playwright's default. */
const SCREEN_WIDTH = 1280;
const PIXELS_PER_EM = 16;
const DECLARATION = /(?:^|[;\s])(display|visibility)\s*:\s*([\w-]+)[^;!]*(!\s*important)?/gi;
const COMMENT_OR_STRING =
  /\\.|\/\*[\s\S]*?(?:\*\/|$)|<!--|-->|"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|'[^'\\\n]*(?:\\.[^'\\\n]*)*'?|url\([^"')]+\)?/g;

export interface Declaration {
  property: 'display' | 'visibility';
  value: string;
  important: boolean;
}

interface StyleRule {
  selectors: string;
  declarations: Declaration[];
}

/** The `display` and `visibility` declarations of a block or a `style` attribute. */
export function parseDeclarations(block: string): Declaration[] {
  if (!/display|visibility/i.test(block)) return [];
  return [...block.matchAll(DECLARATION)].map(([, property = '', value = '', important]) => ({
    property: property.toLowerCase() as Declaration['property'],
    value: value.toLowerCase(),
    important: Boolean(important),
  }));
}

/** Each rule of a style sheet that holds on a desktop screen. Nested rules are left out. */
export function rulesIn(sheet: string): [selectors: string, block: string][] {
  const css = sheet.replace(COMMENT_OR_STRING, (text) => (/^[/<-]/.test(text) ? '' : text.replace(/[{};]/g, ' ')));
  const rules: [string, string][] = [];
  const open: { prelude: string; applies: boolean; appliesInside: boolean }[] = [];
  const braces = /[{}]/g;
  let start = 0;
  while (braces.test(css)) {
    const text = css.slice(start, braces.lastIndex - 1);
    start = braces.lastIndex;
    const block = open.at(-1);
    const isOpening = css[start - 1] === '{';
    // Before a nested rule, the declarations end at the last semicolon.
    const end = isOpening ? text.lastIndexOf(';') + 1 : text.length;
    if (end && block?.applies && !block.prelude.startsWith('@')) rules.push([block.prelude, text.slice(0, end)]);
    const prelude = text.slice(end).trim();
    const applies = block?.appliesInside ?? true;
    if (isOpening) open.push({ prelude, applies, appliesInside: applies && groupApplies(prelude) });
    else open.pop();
  }
  return rules;
}

/** The rules of a style sheet that set `display` or `visibility`. */
export function parseStyleRules(sheet: string): StyleRule[] {
  return rulesIn(sheet)
    .map(([selectors, block]) => ({ selectors, declarations: parseDeclarations(block) }))
    .filter(({ declarations }) => declarations.length);
}

function groupApplies(prelude: string): boolean {
  if (!prelude.startsWith('@')) return false;
  if (/^@media/i.test(prelude)) return mediaApplies(prelude.slice('@media'.length));
  return /^@(layer|supports(?!\s+not))/i.test(prelude);
}

export function mediaApplies(queries: string): boolean {
  return queries.split(/,/).some((query) => {
    const terms = query.toLowerCase().trim();
    const conditions = terms
      .replace(/^(not|only)\s+/, '')
      .split(/\band\b/)
      .map((condition) => condition.trim());
    return conditions.every(conditionHolds) !== terms.startsWith('not ');
  });
}

function conditionHolds(condition: string): boolean {
  const [, bound, comparison, size, unit] =
    /^\(\s*(?:(min|max)-(?:device-)?width\s*:|width\s*([<>])=?)\s*([\d.]+)(px|r?em)?\s*\)$/.exec(condition) ?? [];
  if (size === undefined) return ['', 'all', 'screen'].includes(condition);
  const pixels = Number(size) * (unit?.endsWith('em') ? PIXELS_PER_EM : 1);
  return bound === 'min' || comparison === '>' ? SCREEN_WIDTH >= pixels : SCREEN_WIDTH <= pixels;
}
