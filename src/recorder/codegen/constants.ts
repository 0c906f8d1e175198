import type { AnyNode } from 'acorn';

/** Constants that are made of each other can double in size with every line. */
const MOST_NODES = 5000;
const LONGEST_TEXT = 100_000;

const isNode = (value: unknown): value is AnyNode => typeof (value as AnyNode | undefined)?.type === 'string';
const textOf = (node: AnyNode | undefined): string | undefined =>
  node?.type === 'Literal' && /string|number/.test(typeof node.value) ? String(node.value) : undefined;

/** An expression whose parts are all written out, as its value. */
function folded(node: AnyNode): AnyNode {
  const literal = (parts: (string | null | undefined)[]): AnyNode => {
    if (parts.some((part) => typeof part !== 'string')) return node;
    const value = parts.join('');
    if (value.length > LONGEST_TEXT) throw new Error('Its text is too long');
    return { type: 'Literal', value, start: node.start, end: node.end };
  };
  if (node.type === 'BinaryExpression' && node.operator === '+') {
    const isText = [node.left, node.right].some((side) => side.type === 'Literal' && typeof side.value === 'string');
    return isText ? literal([textOf(node.left), textOf(node.right)]) : node;
  }
  if (node.type === 'TemplateLiteral')
    return literal(
      node.quasis.flatMap(({ value, tail }, i) => [value.cooked, tail ? '' : textOf(node.expressions[i])]),
    );
  if (node.type !== 'MemberExpression' || node.object.type !== 'ObjectExpression' || node.computed) return node;
  const named = (key: AnyNode): unknown => (key.type === 'Identifier' ? key.name : textOf(key));
  const own = node.object.properties.findLast(
    (one) => one.type === 'Property' && named(one.key) === named(node.property),
  );
  return own?.type === 'Property' ? own.value : node;
}

/** The variables of one block of a script: locators, texts and objects of them. Nothing is run to get their values. */
export class Constants {
  readonly #values = new Map<string, { node: AnyNode; size: number } | undefined>();

  constructor(private readonly outer?: Constants) {}

  declare(name: string): void {
    this.#values.set(name, undefined);
  }

  assign(name: string, expression: AnyNode): void {
    this.#homeOf(name).#values.set(name, this.#resolve(expression));
  }

  /** The expression with each variable replaced by its value, and without TypeScript's assertions. */
  resolve(expression: AnyNode): AnyNode {
    return this.#resolve(expression).node;
  }

  #homeOf(name: string): Constants {
    return this.#values.has(name) || !this.outer ? this : this.outer.#homeOf(name);
  }

  #resolve(expression: AnyNode): { node: AnyNode; size: number } {
    let size = 0;
    const copy = (value: unknown): unknown => {
      if (Array.isArray(value)) return value.map(copy);
      if (!isNode(value)) return value;
      const known = value.type === 'Identifier' ? this.#homeOf(value.name).#values.get(value.name) : undefined;
      size += known?.size ?? 1;
      if (size > MOST_NODES) throw new Error('It is too long');
      if (known) return known.node;
      if (value.type.startsWith('TS') && 'expression' in value) return copy(value.expression);
      const isName = (key: string): boolean => /^(property|key)$/.test(key) && 'computed' in value && !value.computed;
      const parts = Object.entries(value).map(([key, part]) => [key, isName(key) ? part : copy(part)]);
      return folded(Object.fromEntries(parts));
    };
    return { node: copy(expression) as AnyNode, size };
  }
}
