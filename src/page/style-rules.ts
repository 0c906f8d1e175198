/** The viewport that media queries are judged by on a plain page: Playwright's default. */
const SCREEN_WIDTH = 1280;
const PIXELS_PER_EM = 16;
const DECLARATION = /(?:^|[;\s])(display|visibility)\s*:\s*([\w-]+)[^;!]*(!\s*important)?/gi;
const COMMENT_OR_STRING = /\/\*[\s\S]*?(?:\*\/|$)|<!--|-->|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'/g;

export interface Declaration {
  property: 'display' | 'visibility';
  value: string;
  important: boolean;
}

export interface StyleRule {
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

/** The rules of a style sheet that set `display` or `visibility` on a desktop screen. Nested rules are left out. */
export function parseStyleRules(sheet: string): StyleRule[] {
  const css = sheet.replace(COMMENT_OR_STRING, (text) => (/^["']/.test(text) ? text.replace(/[{};]/g, ' ') : ''));
  const rules: StyleRule[] = [];
  const open: { prelude: string; applies: boolean }[] = [];
  const braces = /[{}]/g;
  let start = 0;
  while (braces.test(css)) {
    const text = css.slice(start, braces.lastIndex - 1);
    start = braces.lastIndex;
    if (css[start - 1] === '{') {
      const outer = open.at(-1);
      const applies = !outer || (outer.applies && groupApplies(outer.prelude));
      open.push({ prelude: text.slice(text.lastIndexOf(';') + 1).trim(), applies });
      continue;
    }
    const block = open.pop();
    const declarations = block?.applies && !block.prelude.startsWith('@') ? parseDeclarations(text) : [];
    if (block && declarations.length) rules.push({ selectors: block.prelude, declarations });
  }
  return rules;
}

function groupApplies(prelude: string): boolean {
  if (/^@media/i.test(prelude)) return mediaApplies(prelude.slice('@media'.length));
  return /^@(layer|supports(?!\s+not))/i.test(prelude);
}

export function mediaApplies(queries: string): boolean {
  return queries.split(/,/).some((query) => {
    const terms = query.toLowerCase().trim();
    const conditions = terms.replace(/^(not|only)\s+/, '').split(/\s*\band\b\s*/);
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
