import {
  type ConditionNode,
  type FeatureNode,
  isParserError,
  parseMediaQueryList,
  type QueryNode,
  type ValueNode,
} from 'media-query-parser';

/** The browser that a plain page is judged for: desktop Chromium in Playwright's default window. */
const [WIDTH, HEIGHT] = [1280, 720];
const FEATURES = new Map<string, number | string>(
  Object.entries({
    width: WIDTH,
    height: HEIGHT,
    'inline-size': WIDTH,
    'block-size': HEIGHT,
    'aspect-ratio': WIDTH / HEIGHT,
    orientation: 'landscape',
    resolution: 1,
    'pixel-ratio': 1,
    color: 8,
    monochrome: 0,
    grid: 0,
    hover: 'hover',
    pointer: 'fine',
    scripting: 'enabled',
    update: 'fast',
    'transform-3d': 1,
    'display-mode': 'browser',
    'color-gamut': 'srgb',
    'forced-colors': 'none',
    'prefers-color-scheme': 'light',
    'prefers-contrast': 'no-preference',
    'prefers-reduced-motion': 'no-preference',
    'prefers-reduced-transparency': 'no-preference',
  }),
);
/** In pixels, or in device pixels to a pixel. */
const UNITS = new Map(
  Object.entries({ px: 1, em: 16, rem: 16, ch: 8, ex: 8, pt: 4 / 3, in: 96, cm: 96 / 2.54, mm: 96 / 25.4 }).concat(
    Object.entries({ vw: WIDTH / 100, vh: HEIGHT / 100, dppx: 1, x: 1, dpi: 1 / 96, dpcm: 2.54 / 96 }),
  ),
);
const COMPARISONS = {
  '<': (a: number, b: number): boolean => a < b,
  '<=': (a: number, b: number): boolean => a <= b,
  '=': (a: number, b: number): boolean => a === b,
  '>=': (a: number, b: number): boolean => a >= b,
  '>': (a: number, b: number): boolean => a > b,
};
/** Breakpoints are often written as one length just off another, which the parser does not take. */
const SUM_OF_LENGTHS = /calc\(\s*([\d.]+)([a-z]+)\s+([+-])\s+([\d.]+)([a-z]+)\s*\)/g;
/** What sheets ask `@supports` for, to tell other browsers from Chromium. */
const OF_OTHER_BROWSERS =
  /-(moz|ms|o|apple)-|-webkit-(touch-callout|overflow-scrolling|hyphens|backdrop-filter|marquee|named-image)|hanging-punctuation/;
/** A declaration in brackets, or a function such as `selector()`. */
const SUPPORT_TEST = /(?:\(\s*[\w-]+\s*:|\b(?!not\b|and\b|or\b)[a-z-]+\()(?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)/g;
/** No real condition is longer, and parsing recurses over its brackets. */
const LONGEST_CONDITION = 2000;

/** Nothing stands for "unknown", which stays so under `not`. */
type Truth = boolean | undefined;

const negated = (truth: Truth): Truth => (truth === undefined ? truth : !truth);
const scaled = (amount: number, unit: string): number => amount * (UNITS.get(unit) ?? Number.NaN);

function numberOf(value: ValueNode): number {
  if (value._t === 'ratio') return value.left / value.right;
  return value._t === 'dimension' ? scaled(value.value, value.unit) : Number(value.value);
}

function featureHolds(node: FeatureNode): Truth {
  const [, bound, name = ''] = /^(?:-webkit-)?(min-|max-)?(?:device-|any-)?(.*)/.exec(node.feature) ?? [];
  const actual = FEATURES.get(name);
  if (actual === undefined) return undefined;
  if (node.context === 'boolean') return ![0, 'none', 'no-preference'].includes(actual);
  if (typeof actual === 'string')
    return node.context === 'value' && node.value._t === 'ident' && node.value.value === actual;
  if (node.context === 'value')
    return COMPARISONS[bound ? (bound === 'min-' ? '>=' : '<=') : '='](actual, numberOf(node.value));
  if (node.ops === 1) return COMPARISONS[node.op](actual, numberOf(node.value));
  return (
    COMPARISONS[node.minOp](numberOf(node.minValue), actual) && COMPARISONS[node.maxOp](actual, numberOf(node.maxValue))
  );
}

function conditionHolds({ op, nodes }: ConditionNode): Truth {
  const truths = nodes.map(({ node }) => {
    if (node._t === 'condition') return conditionHolds(node);
    return node._t === 'feature' ? featureHolds(node) : undefined;
  });
  if (op === 'not') return negated(truths[0]);
  const deciding = op === 'or';
  if (truths.includes(deciding)) return deciding;
  return truths.includes(undefined) ? undefined : !deciding;
}

function queryHolds({ prefix, type = 'all', condition }: QueryNode): Truth {
  const truth = ['all', 'screen'].includes(type) && (condition ? conditionHolds(condition) : true);
  return prefix === 'not' ? negated(truth) : truth;
}

export function mediaApplies(queries: string): boolean {
  if (['', 'all', 'screen'].includes(queries)) return true;
  if (queries.length > LONGEST_CONDITION) return false;
  const list = parseMediaQueryList(
    queries
      .toLowerCase()
      .replace(SUM_OF_LENGTHS, (_, a, aUnit, sign, b, bUnit) => `${scaled(+a, aUnit) + scaled(+(sign + b), bUnit)}px`),
  );
  return !isParserError(list) && list.nodes.some((query) => query && queryHolds(query));
}

/** Nothing is laid out, so a container counts as filling the window. */
export function containerApplies(query: string): boolean {
  return mediaApplies(query.replace(/^\s*(?!not\b)[\w-]+\s+/i, ''));
}

/** These combine as media features do, so each test becomes a feature that holds or one that does not. */
export function isSupported(condition: string): boolean {
  const asFeature = (test: string): string => (OF_OTHER_BROWSERS.test(test) ? '(monochrome)' : '(color)');
  return (
    condition.length <= LONGEST_CONDITION && mediaApplies(condition.toLowerCase().replace(SUPPORT_TEST, asFeature))
  );
}
