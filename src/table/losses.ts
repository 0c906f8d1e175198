import type { PageLine, PageWarning } from './run.js';

/** Other warnings about a pattern doubt what is there, or foretell a break. A wrapper may have those for ever. */
const LOSSES = new Set(['missing', 'too-few', 'left-out', 'withheld', 'known-value-missed', 'example-unfit']);
/** Any other warning about a whole page says that it was not seen whole. */
const HARMLESS_TO_A_PAGE = new Set(['empty-list', 'needs-rendering', 'style-sheet-missing']);

/** Whether the page may hold more of the warning's pattern than its data does. */
export function isLoss({ code, pattern, path }: PageWarning): boolean {
  if (!pattern) return !HARMLESS_TO_A_PAGE.has(code);
  return LOSSES.has(code) || (path !== undefined && code !== 'doubtful');
}

/** Something was seen on the page, and kept out of the data. */
export function isHeldBack({ code }: PageWarning): boolean {
  return code === 'withheld' || code === 'left-out';
}

/** The line with `undefined` for each value or list of which something was held back. Lists on the way to `rows` stay. */
export function withUnknowns(line: PageLine, rows: string): PageLine {
  let { data } = line;
  for (const { pattern, path } of line.warnings?.filter(isHeldBack) ?? []) {
    const isOnTheWay = `.${rows}.`.includes(`.${pattern}.`);
    // A warning without a path stands for many, so it may mean any empty value or any list of its pattern.
    const forget = (value: unknown): unknown =>
      value === null || (Array.isArray(value) && !isOnTheWay) ? undefined : value;
    data = changing(data, (path ?? pattern).match(/[^.[\]]+/g) ?? [], forget);
  }
  return data === line.data ? line : { ...line, data };
}

function changing(value: unknown, steps: readonly string[], change: (value: unknown) => unknown): unknown {
  const [step, ...rest] = steps;
  if (step === undefined) return change(value);
  if (Array.isArray(value)) {
    if (!/^\d+$/.test(step)) return value.map((item) => changing(item, steps, change));
    return value.map((item, index) => (index === Number(step) ? changing(item, rest, change) : item));
  }
  if (typeof value !== 'object' || value === null) return value;
  return { ...value, [step]: changing((value as Record<string, unknown>)[step], rest, change) };
}
