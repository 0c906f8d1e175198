import { stringValue, type XPathNode } from './nodes.js';

type Scalar = string | number | boolean;
/** A set of nodes is always in document order. */
export type XPathValue = XPathNode[] | Scalar;

export interface Context {
  node: XPathNode;
  position: number;
  size: number;
}

/** XPath 1.0 without variables is typed before it runs, so a wrong type is found when it is compiled. */
export interface Expression {
  type: 'nodes' | 'string' | 'number' | 'boolean';
  evaluate(context: Context): XPathValue;
}

export function asString(value: XPathValue): string {
  if (!Array.isArray(value)) return String(value);
  return value[0] ? stringValue(value[0]) : '';
}

export function asNumber(value: XPathValue): number {
  if (typeof value === 'number' || typeof value === 'boolean') return Number(value);
  const text = asString(value);
  return /^[ \t\r\n]*-?(?:\d+(?:\.\d*)?|\.\d+)[ \t\r\n]*$/.test(text) ? Number(text) : Number.NaN;
}

export function asBoolean(value: XPathValue): boolean {
  return Array.isArray(value) ? value.length > 0 : Boolean(value);
}

function areEqual(a: Scalar, b: Scalar): boolean {
  if (typeof a === 'boolean' || typeof b === 'boolean') return asBoolean(a) === asBoolean(b);
  return typeof a === 'number' || typeof b === 'number' ? asNumber(a) === asNumber(b) : a === b;
}

type Operator = (left: Expression, right: Expression) => Expression;

/** A set of nodes compares as any one of its members, except with a boolean. */
function comparison(holds: (a: Scalar, b: Scalar) => boolean): Operator {
  const members = (value: XPathValue, other: Expression): Scalar[] => {
    if (!Array.isArray(value)) return [value];
    return other.type === 'boolean' ? [asBoolean(value)] : value.map(stringValue);
  };
  return (left, right) => ({
    type: 'boolean',
    evaluate(context): boolean {
      const others = members(right.evaluate(context), left);
      return members(left.evaluate(context), right).some((a) => others.some((b) => holds(a, b)));
    },
  });
}

function arithmetic(compute: (a: number, b: number) => number): Operator {
  return (left, right) => ({
    type: 'number',
    evaluate: (context) => compute(asNumber(left.evaluate(context)), asNumber(right.evaluate(context))),
  });
}

/** `decisive` is the value of the left side at which the right is not needed. */
function logic(decisive: boolean): Operator {
  return (left, right) => ({
    type: 'boolean',
    evaluate: (context) =>
      asBoolean(left.evaluate(context)) === decisive ? decisive : asBoolean(right.evaluate(context)),
  });
}

/** The binary operators, from those that bind least to those that bind most. */
export const OPERATOR_LEVELS: readonly ReadonlyMap<string, Operator>[] = [
  { or: logic(true) },
  { and: logic(false) },
  { '=': comparison(areEqual), '!=': comparison((a, b) => !areEqual(a, b)) },
  {
    '<': comparison((a, b) => asNumber(a) < asNumber(b)),
    '<=': comparison((a, b) => asNumber(a) <= asNumber(b)),
    '>': comparison((a, b) => asNumber(a) > asNumber(b)),
    '>=': comparison((a, b) => asNumber(a) >= asNumber(b)),
  },
  { '+': arithmetic((a, b) => a + b), '-': arithmetic((a, b) => a - b) },
  { '*': arithmetic((a, b) => a * b), div: arithmetic((a, b) => a / b), mod: arithmetic((a, b) => a % b) },
].map((level) => new Map(Object.entries(level)));
