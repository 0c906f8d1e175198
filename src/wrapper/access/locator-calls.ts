import type { AnyNode } from 'acorn';
import { closestWord } from '../../base/wording.js';

/** A locator among the arguments is its list of calls. */
export type LocatorArgument =
  string | number | boolean | RegExp | LocatorCall[] | { [option: string]: LocatorArgument };

export interface LocatorCall {
  method: LocatorMethod;
  args: LocatorArgument[];
}

/** One call of a chain such as `page.a(1).b(2)`, as it was written. A property that is not called has no `args`. */
export interface ChainLink {
  name: string;
  args?: AnyNode[];
}

type Kind = 'text' | 'text or nothing' | 'text or pattern' | 'number' | 'locator' | 'options';

/** The methods that only point at elements, with what each takes. Options may be left out. */
const METHODS = {
  locator: ['text', 'options'],
  frameLocator: ['text or nothing'],
  contentFrame: [],
  getByRole: ['text', 'options'],
  getByText: ['text or pattern', 'options'],
  getByLabel: ['text or pattern', 'options'],
  getByPlaceholder: ['text or pattern', 'options'],
  getByAltText: ['text or pattern', 'options'],
  getByTitle: ['text or pattern', 'options'],
  getByTestId: ['text or pattern'],
  filter: ['options'],
  and: ['locator'],
  or: ['locator'],
  first: [],
  last: [],
  nth: ['number'],
  visible: [],
} satisfies Record<string, Kind[]>;

type LocatorMethod = keyof typeof METHODS;

const OPTIONS =
  'checked description disabled exact expanded has hasNot hasNotText hasText includeHidden level name pressed selected visible'.split(
    ' ',
  );
const STARTS_A_SEARCH = /^(getBy|locator$|frameLocator$)/;

export function entersFrame({ method }: LocatorCall): boolean {
  return method === 'contentFrame' || method === 'frameLocator';
}

/** Takes a chain apart. `root` is the variable that it starts from, if it does not start with a call. */
export function callChain(expression: AnyNode): { root?: string; links: ChainLink[] } {
  const links: ChainLink[] = [];
  for (let node = expression; ; ) {
    const target: AnyNode = node.type === 'CallExpression' ? node.callee : node;
    const args = node.type === 'CallExpression' ? node.arguments : undefined;
    if (target.type === 'Identifier')
      return args ? { links: [{ name: target.name, args }, ...links] } : { root: target.name, links };
    if (target.type !== 'MemberExpression' || target.computed || target.property.type !== 'Identifier') {
      throw new Error('It is not a plain chain of calls');
    }
    links.unshift({ name: target.property.name, args });
    node = target.object;
  }
}

/** Checks a chain against the allowed methods. Throws a plain error that says what is wrong, for the caller to place. */
export function locatorCalls(links: readonly ChainLink[]): LocatorCall[] {
  const calls = links.map(checkedCall);
  for (const [index, call] of calls.entries()) {
    const before = calls[index - 1];
    if ((!before || entersFrame(before)) && !STARTS_A_SEARCH.test(call.method)) {
      throw new Error(`${call.method}() needs a locator before it`);
    }
  }
  const last = calls.at(-1);
  if (!last || entersFrame(last)) throw new Error('It points at no element');
  return calls;
}

function checkedCall({ name, args }: ChainLink): LocatorCall {
  if (!Object.hasOwn(METHODS, name) || !args) {
    const meant = closestWord(name, Object.keys(METHODS));
    throw new Error(`${name} is not a call that points at elements${meant ? `; try ${meant}()` : ''}`);
  }
  const kinds: Kind[] = METHODS[name as LocatorMethod];
  const values = args.map(literalOf);
  if (values.length > kinds.length || !kinds.every((kind, index) => isOfKind(values[index], kind))) {
    throw new Error(`${name} takes (${kinds.join(', ')})`);
  }
  return { method: name as LocatorMethod, args: values };
}

function isOfKind(value: LocatorArgument | undefined, kind: Kind): boolean {
  if (kind === 'number') return Number.isInteger(value);
  if (kind === 'locator') return Array.isArray(value);
  if (kind === 'text or nothing' && value === undefined) return true;
  if (kind === 'options') return value === undefined || Object.getPrototypeOf(value) === Object.prototype;
  return typeof value === 'string' || (kind === 'text or pattern' && value instanceof RegExp);
}

/** The value of a string, number, pattern, set of options or inner locator that is written out. */
export function literalOf(node: AnyNode): LocatorArgument {
  if (node.type === 'Literal' && node.value === Number.POSITIVE_INFINITY) throw new Error('A number is too large');
  if (node.type === 'Literal' && node.value != null && typeof node.value !== 'bigint') return node.value;
  if (node.type === 'TemplateLiteral' && !node.expressions.length) return node.quasis[0]?.value.cooked ?? '';
  if (node.type === 'UnaryExpression' && node.operator === '-') {
    const size = literalOf(node.argument);
    // Unlike a plain minus, this never gives -0.
    if (typeof size === 'number') return 0 - size;
  }
  if (node.type === 'CallExpression') return locatorCalls(callChain(node).links);
  if (node.type !== 'ObjectExpression') throw new Error('Its arguments must be written out, not computed');
  const entries = node.properties.map((property): [string, LocatorArgument] => {
    const key = property.type === 'Property' && !property.computed ? property.key : undefined;
    const name = key?.type === 'Identifier' ? key.name : String(key?.type === 'Literal' ? key.value : '...');
    if (property.type !== 'Property' || !OPTIONS.includes(name))
      throw new Error(`${name} is not an option of a locator`);
    const value = literalOf(property.value);
    if (/^has(Not)?$/.test(name) !== Array.isArray(value))
      throw new Error('has and hasNot take a locator, and no other option does');
    return [name, value];
  });
  return Object.fromEntries(entries);
}

/** The text that parses back to these calls. A lone CSS selector stays a locator call. */
export function formatLocator(calls: readonly LocatorCall[]): string {
  return calls.map(({ method, args }) => `${method}(${args.map(formatArgument).join(', ')})`).join('.');
}

function formatArgument(value: LocatorArgument): string {
  if (typeof value === 'string')
    return `'${JSON.stringify(value).slice(1, -1).replace(/\\"/g, '"').replace(/'/g, "\\'")}'`;
  if (Array.isArray(value)) return formatLocator(value);
  if (typeof value !== 'object' || value instanceof RegExp) return String(value);
  return `{ ${Object.entries(value)
    .map(([name, inner]) => `${name}: ${formatArgument(inner)}`)
    .join(', ')} }`;
}
