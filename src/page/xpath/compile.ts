import { closestWord, count, quote } from '../../base/wording.js';
import type { ElementNode } from '../tree.js';
import { FUNCTIONS } from './functions.js';
import { AXES, type Axis, inDocumentOrder, pageNodeOf, type XPathNode } from './nodes.js';
import {
  anyNode,
  applyPredicates,
  atAnyDepth,
  compileStep,
  type NodeTest,
  nameTest,
  type Predicate,
  type Step,
  TYPE_TESTS,
} from './steps.js';
import { type Token, Tokens } from './tokens.js';
import { asNumber, type Context, type Expression, OPERATOR_LEVELS } from './values.js';

const MOST_NESTING = 64;

type Select = (context: Context) => XPathNode[];

const selection = (evaluate: Select): Expression => ({ type: 'nodes', evaluate });
const contextNode: Select = ({ node }) => [node];
const documentNode: Select = ({ node }) => [pageNodeOf(node).page.root];

/** Compiles XPath 1.0 once; the result gives the nodes that it selects from a context, in page order. */
export function compileXPath(expression: string): (context: ElementNode) => XPathNode[] {
  const select = new Compiler(new Tokens(expression)).whole();
  return (node) => select({ node, position: 1, size: 1 });
}

/** A recursive descent over the standard's grammar, which makes a closure of each part. */
class Compiler {
  private nesting = 0;
  /** The functions that the innermost predicate has called. */
  private called = new Set<string>();

  constructor(private readonly tokens: Tokens) {}

  whole(): Select {
    const start = this.tokens.peek();
    const expression = this.expression();
    this.tokens.expect('');
    return this.nodesOf(expression, start);
  }

  private nodesOf({ type, evaluate }: Expression, start: Token): Select {
    if (type === 'nodes') return evaluate as Select;
    const next = 'Select elements, texts or attributes; `match` cuts their text.';
    return this.tokens.fail(`Nodes are needed but this gives a ${type}`, start, next);
  }

  private expression(): Expression {
    if (++this.nesting > MOST_NESTING) {
      this.tokens.fail(`It nests more than ${MOST_NESTING} deep`, this.tokens.peek(), 'Shorten it.');
    }
    const expression = this.binary(0);
    this.nesting--;
    return expression;
  }

  private binary(level: number): Expression {
    const operators = OPERATOR_LEVELS[level];
    if (!operators) return this.unary();
    let left = this.binary(level + 1);
    for (let join = operators.get(this.tokens.peek().text); join; join = operators.get(this.tokens.peek().text)) {
      this.tokens.take();
      left = join(left, this.binary(level + 1));
    }
    return left;
  }

  private unary(): Expression {
    if (!this.tokens.accept('-')) return this.union();
    const operand = this.unary();
    return { type: 'number', evaluate: (context) => -asNumber(operand.evaluate(context)) };
  }

  private union(): Expression {
    const start = this.tokens.peek();
    const first = this.path();
    if (this.tokens.peek().text !== '|') return first;
    const parts = [this.nodesOf(first, start)];
    while (this.tokens.accept('|')) {
      const next = this.tokens.peek();
      parts.push(this.nodesOf(this.path(), next));
    }
    return selection((context) => inDocumentOrder(parts.flatMap((part) => part(context))));
  }

  private path(): Expression {
    const start = this.tokens.peek();
    if (start.text === '/' && !startsStep(this.tokens.peek(1))) {
      this.tokens.take();
      return selection(documentNode);
    }
    if (isSlash(start)) return this.stepsFrom(documentNode, []);
    const primary = this.primary();
    if (!primary) return this.stepsFrom(contextNode, [this.step()]);
    const predicates = this.predicates();
    if (!predicates.length && !isSlash(this.tokens.peek())) return primary;
    const select = this.nodesOf(primary, start);
    return this.stepsFrom((context) => applyPredicates(select(context), predicates), []);
  }

  private stepsFrom(select: Select, steps: Step[]): Expression {
    while (isSlash(this.tokens.peek()))
      steps.push(...(this.tokens.take().text === '/' ? [this.step()] : atAnyDepth(this.step())));
    const takers = steps.map(compileStep);
    return selection((context) => takers.reduce((nodes, take) => take(nodes), select(context)));
  }

  private step(): Step {
    if (this.tokens.accept('.')) return { axis: 'self', test: anyNode, predicates: [] };
    if (this.tokens.accept('..')) return { axis: 'parent', test: anyNode, predicates: [] };
    const axis = this.axis();
    return { axis, test: this.nodeTest(axis), predicates: this.predicates() };
  }

  private axis(): Axis {
    if (this.tokens.accept('@')) return 'attribute';
    if (this.tokens.peek(1).text !== '::') return 'child';
    const name = this.tokens.take();
    this.tokens.take();
    return Object.hasOwn(AXES, name.text) ? (name.text as Axis) : this.unknown('an axis', name, Object.keys(AXES));
  }

  private nodeTest(axis: Axis): NodeTest {
    if (this.tokens.peek().kind !== 'name' && this.tokens.peek().text !== '*') this.tokens.unexpected('a name');
    const name = this.tokens.take();
    if (!this.tokens.accept('(')) return nameTest(name.text, axis);
    const test = TYPE_TESTS.get(name.text) ?? this.unknown('a kind of node', name, [...TYPE_TESTS.keys()]);
    if (name.text === 'processing-instruction' && this.tokens.peek().kind === 'literal') this.tokens.take();
    this.tokens.expect(')');
    return test;
  }

  private predicates(): Predicate[] {
    const outer = this.called;
    const predicates: Predicate[] = [];
    while (this.tokens.accept('[')) {
      this.called = new Set();
      const lastPosition = this.tokens.peek(1).text === ']' ? Number(this.tokens.peek().text) : undefined;
      const expression = this.expression();
      this.tokens.expect(']');
      const usesSize = this.called.has('last');
      const usesPosition = usesSize || expression.type === 'number' || this.called.has('position');
      predicates.push({ expression, usesPosition, usesSize, lastPosition });
    }
    this.called = outer;
    return predicates;
  }

  private primary(): Expression | undefined {
    const { kind, text } = this.tokens.peek();
    if (kind === 'name') return this.tokens.peek(1).text === '(' && !TYPE_TESTS.has(text) ? this.call() : undefined;
    if (kind === 'number' || kind === 'literal') {
      this.tokens.take();
      const value = kind === 'number' ? Number(text) : text.slice(1, -1);
      return { type: kind === 'number' ? kind : 'string', evaluate: () => value };
    }
    if (!this.tokens.accept('(')) return undefined;
    const inner = this.expression();
    this.tokens.expect(')');
    return inner;
  }

  private call(): Expression {
    const name = this.tokens.take();
    const known = FUNCTIONS.get(name.text) ?? this.unknown('a function of XPath 1.0', name, [...FUNCTIONS.keys()]);
    const { type, arity, takesNodes, call } = known;
    const args = this.argumentList();
    if (args.length < arity[0] || args.length > arity[1]) {
      this.tokens.fail(`${name.text}() does not take ${count(args.length, 'argument')}`, name);
    }
    if (!args.length && arity[1] === 1) args.push(selection(contextNode));
    const parts = args.map((arg) => (takesNodes ? this.nodesOf(arg, name) : arg.evaluate));
    this.called.add(name.text);
    return {
      type,
      evaluate: (context) =>
        call(
          parts.map((part) => part(context)),
          context,
        ),
    };
  }

  private argumentList(): Expression[] {
    this.tokens.expect('(');
    if (this.tokens.accept(')')) return [];
    const args = [this.expression()];
    while (this.tokens.accept(',')) args.push(this.expression());
    this.tokens.expect(')');
    return args;
  }

  private unknown(kind: string, token: Token, known: string[]): never {
    const meant = closestWord(token.text, known);
    const next = meant ? `Did you mean "${meant}"?` : `Use one of: ${known.join(', ')}.`;
    return this.tokens.fail(`${quote(token.text)} is not ${kind}`, token, next);
  }
}

function isSlash({ text }: Token): boolean {
  return text === '/' || text === '//';
}

function startsStep({ kind, text }: Token): boolean {
  return kind === 'name' || ['*', '@', '.', '..'].includes(text);
}
