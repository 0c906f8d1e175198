import type * as Acorn from 'acorn';
import { onDemand } from '../../base/on-demand.js';
import { startsAsJson, tryJson } from './read.js';
import { childrenOf, type Json, nullAt, refusePastLimits, stringOf } from './value.js';

type Node = Acorn.AnyNode;
type Bindings = ReadonlyMap<string, Json>;

const acorn = onDemand<typeof Acorn>('acorn');
const SYNTAX: Acorn.Options = {
  ecmaVersion: 'latest',
  allowImportExportEverywhere: true,
  allowAwaitOutsideFunction: true,
};
/** Data in a script is assigned, returned or handed to a call. */
const MAY_HOLD_DATA = /(?:[=(,:]|return)\s*[[{]|JSON\.parse/;
const DECODERS: Record<string, (text: string) => string> = {
  decodeURIComponent,
  decodeURI,
  atob: (text) => Buffer.from(text, 'base64').toString(),
};

/** A value and what the page calls it: a script's id, a variable, or the function that it is handed to. */
export interface NamedJson {
  name: string;
  value: Json;
}

/** `__STATE__` for `window.__STATE__`, and `dataLayer` for `(window.dataLayer ||= []).push`. */
function nameOf(node: Node): string {
  if (node.type === 'Identifier') return node.name;
  if (node.type === 'Literal') return String(node.value);
  if (node.type === 'AssignmentExpression' || node.type === 'LogicalExpression') return nameOf(node.left);
  if (node.type !== 'MemberExpression') return '';
  return nameOf(nameOf(node.property) === 'push' ? node.object : node.property);
}

function partsOf(node: Node): Node[] {
  return Object.values(node)
    .flat()
    .filter((part): part is Node => typeof part?.type === 'string');
}

/** Finds the values that a script spells out. It reads the syntax tree alone, and whatever is computed is unknown. */
class Literals {
  readonly found: NamedJson[] = [];
  /** The computed parts of the value that was read last. They may spell out data of their own. */
  private unknown: Node[] = [];
  private values = 0;

  constructor(private readonly offset: number) {}

  search(script: Node): void {
    const pending = [{ node: script, name: '' }];
    for (let next = pending.pop(); next; next = pending.pop()) {
      const { node, name } = next;
      this.unknown = [];
      const value = this.valueOf(node, new Map(), 0);
      const holdsData =
        value && (childrenOf(value).some(({ kind }) => kind !== 'null') || startsAsJson(stringOf(value) ?? ''));
      if (value && holdsData) this.found.push({ name, value });
      const rest = holdsData ? this.unknown : partsOf(node);
      for (const part of rest.reverse()) pending.push({ node: part, name: nameGivenBy(node) || name });
    }
  }

  private valueOf(node: Node, bindings: Bindings, depth: number): Json | undefined {
    if (node.type === 'ObjectExpression' || node.type === 'ArrayExpression') refusePastLimits(this.values, depth);
    const at = node.start + this.offset;
    const inner = (part: Node | null): Json => {
      this.values++;
      const value = part && this.valueOf(part, bindings, depth + 1);
      if (part && !value) this.unknown.push(part);
      return value ?? nullAt(at);
    };
    switch (node.type) {
      case 'Literal':
        return scalarOf(node, at);
      case 'TemplateLiteral':
        return node.expressions.length ? undefined : { kind: 'string', text: node.quasis[0]?.value.cooked ?? '', at };
      case 'UnaryExpression':
        return node.argument.type === 'Literal' ? signed(node.operator, inner(node.argument), at) : undefined;
      case 'Identifier':
        return bindings.get(node.name);
      case 'ArrayExpression':
        return { kind: 'array', items: node.elements.map(inner), at };
      case 'ObjectExpression': {
        const written = node.properties.flatMap((one) => (one.type === 'Property' && !one.computed ? one : []));
        return { kind: 'object', members: new Map(written.map(({ key, value }) => [nameOf(key), inner(value)])), at };
      }
      case 'NewExpression':
        return /^(Date|Set|URL)$/.test(nameOf(node.callee)) && node.arguments.length === 1
          ? inner(node.arguments[0] ?? null)
          : undefined;
      case 'CallExpression':
        return this.resultOf(node, bindings, depth + 1);
      default:
        return undefined;
    }
  }

  private resultOf(
    { callee, arguments: given }: Acorn.CallExpression,
    bindings: Bindings,
    depth: number,
  ): Json | undefined {
    const argument = (index: number): Json | undefined => given[index] && this.valueOf(given[index], bindings, depth);
    if (callee.type === 'FunctionExpression') {
      const parameters = callee.params.map((name, index): [string, Json] => [
        nameOf(name),
        argument(index) ?? nullAt(0),
      ]);
      return this.returnedBy(callee.body, new Map(parameters), depth);
    }
    const name = nameOf(callee);
    if (name === 'Array' && given.length === 1) return { kind: 'array', items: [], at: callee.start + this.offset };
    const isParse = name === 'parse' && callee.type === 'MemberExpression' && nameOf(callee.object) === 'JSON';
    const written = isParse || Object.hasOwn(DECODERS, name) ? argument(0) : undefined;
    if (written?.kind !== 'string') return undefined;
    if (isParse) return tryJson(written.text, { offset: written.at })[0];
    try {
      return { ...written, text: DECODERS[name]?.(written.text) ?? '' };
    } catch {
      // The page's own script fails here too.
      return undefined;
    }
  }

  /** Nuxt 2 names each repeated value as a parameter: `(function (a, b) { b.x = a; return { b } })("text", {})`. */
  private returnedBy({ body }: Acorn.BlockStatement, bindings: Bindings, depth: number): Json | undefined {
    for (const statement of body) {
      if (statement.type === 'ReturnStatement' && statement.argument)
        return this.valueOf(statement.argument, bindings, depth);
      const change = statement.type === 'ExpressionStatement' ? statement.expression : undefined;
      if (change?.type !== 'AssignmentExpression' || change.left.type !== 'MemberExpression') return undefined;
      const target = this.valueOf(change.left.object, bindings, depth);
      const [key, value] = [nameOf(change.left.property), this.valueOf(change.right, bindings, depth) ?? nullAt(0)];
      if (target?.kind === 'object') target.members.set(key, value);
      else if (target?.kind === 'array') target.items.push(value);
      else return undefined;
    }
    return undefined;
  }
}

function nameGivenBy(node: Node): string {
  if (node.type === 'AssignmentExpression') return nameOf(node.left);
  if (node.type === 'VariableDeclarator') return nameOf(node.id);
  return node.type === 'CallExpression' ? nameOf(node.callee) : '';
}

function scalarOf({ value, raw = '' }: Acorn.Literal, at: number): Json {
  if (typeof value === 'string') return { kind: 'string', text: value, at };
  if (typeof value === 'boolean') return { kind: 'boolean', text: raw, at };
  if (typeof value !== 'number' && typeof value !== 'bigint') return nullAt(at);
  // A minifier writes `.5` and `1e3`.
  return { kind: 'number', text: /^\d+(\.\d+)?$/.test(raw) ? raw : String(value), at };
}

/** A minifier writes `!0` for true. */
function signed(operator: string, value: Json, at: number): Json | undefined {
  if (value.kind !== 'number') return undefined;
  if (operator === '!') return { kind: 'boolean', text: String(value.text === '0'), at };
  return operator === '-' ? { kind: 'number', text: `-${value.text}`, at } : undefined;
}

/** The objects and arrays that a script spells out. It is parsed and never run; one that does not parse has none. */
export function literalsIn(code: string, offset: number): NamedJson[] {
  if (!MAY_HOLD_DATA.test(code)) return [];
  const literals = new Literals(offset);
  try {
    literals.search(acorn().parse(code, SYNTAX));
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
  }
  return literals.found;
}
