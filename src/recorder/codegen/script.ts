import { tsPlugin } from '@sveltejs/acorn-typescript';
import { type AnyNode, type CallExpression, Parser } from 'acorn';
import { normaliseLineEnds } from '../../base/line-ends.js';
import { messageOf, type Place, type Problem, UsageError } from '../../base/problem.js';
import { callChain } from '../../wrapper/access/locator-calls.js';
import { Constants } from './constants.js';
import {
  type Action,
  type Assertion,
  readAction,
  readAssertions,
  readSettings,
  type ScriptSettings,
} from './statements.js';

export type ScriptLine = (Action | Assertion) & { place: Place };

export interface Script {
  file: string;
  /** The lines of each test, after those of its `beforeEach`. A script that is no spec has one. */
  tests: ScriptLine[][];
  settings: ScriptSettings;
  /** What could not be used. They never quote the script, which may hold a password. */
  problems: Problem[];
}

type FunctionNode = Extract<AnyNode, { type: 'ArrowFunctionExpression' | 'FunctionExpression' }>;

/** A file or a `describe`. Its hooks run before each of its tests, wherever they stand. */
interface Suite {
  hooks: ScriptLine[];
  tests: (() => ScriptLine[][])[];
}

interface Block {
  constants: Constants;
  suite: Suite;
  lines: ScriptLine[];
}

/** What is written around the actions, and checks and waits that say nothing of the data. Steps wait by themselves. */
const SCAFFOLD = new RegExp(
  `^(${[
    'require|console\\.\\w+|(chromium|firefox|webkit)\\.launch|context\\.(newPage|storageState)',
    '(page|context|browser)\\.close|page\\.(waitForURL|waitForLoadState|screenshot|pause)',
    'test\\.(afterEach|afterAll|skip|fixme|slow|setTimeout|describe\\.(configure|skip|fixme))',
    'expect(\\.soft)?\\.(toHaveURL|toHaveTitle|toHaveCount)',
  ].join('|')})$`,
);
const SETTINGS = /^(test\.use|browser\.newContext)$/;
const TYPES_AND_IMPORTS = /^(ImportDeclaration|EmptyStatement|TS\w+)$/;
/** The javascript target has no `expect`, so it writes assertions as comments. */
const COMMENTED_ASSERTION = /^([ \t]*)\/\/( ?await expect\(.*\);[ \t]*)$/gm;

const TypeScriptParser = Parser.extend(tsPlugin());

const testsOf = ({ hooks, tests }: Suite): ScriptLine[][] =>
  tests.flatMap((read) => read()).map((lines) => [...hooks, ...lines]);

class ScriptReader {
  readonly settings: ScriptSettings = {};
  readonly problems: Problem[] = [];

  constructor(private readonly file: string) {}

  readAll(body: AnyNode, outer: Block): void {
    const block = { ...outer, constants: new Constants(outer.constants) };
    for (const statement of body.type === 'Program' || body.type === 'BlockStatement' ? body.body : [body]) {
      const place = {
        file: this.file,
        line: statement.loc?.start.line,
        column: (statement.loc?.start.column ?? 0) + 1,
      };
      try {
        this.#read(statement, block, place);
      } catch (error) {
        const next = 'It was left out. If it matters, add a step or an example to wrapper.yaml by hand.';
        this.problems.push({ code: 'unusable-line', place, message: `${messageOf(error)}.`, next });
      }
    }
  }

  #read(node: AnyNode, block: Block, place: Place): void {
    if (TYPES_AND_IMPORTS.test(node.type)) return;
    if (node.type === 'ExpressionStatement') this.#read(node.expression, block, place);
    else if (node.type === 'AwaitExpression') this.#read(node.argument, block, place);
    else if (node.type === 'CallExpression') this.#readCall(node, block, place);
    else if (node.type === 'AssignmentExpression' && node.operator === '=')
      this.#bind(node.left, node.right, block, place);
    else if (node.type === 'VariableDeclaration') {
      for (const { id, init } of node.declarations) {
        if (id.type === 'Identifier') block.constants.declare(id.name);
        if (init) this.#bind(id, init, block, place);
      }
    } else throw new Error('Only actions, assertions and constants are imported, not loops, conditions or functions');
  }

  /** What is awaited is done, and its result is not known. */
  #bind(target: AnyNode, value: AnyNode, block: Block, place: Place): void {
    if (target.type === 'Identifier' && value.type !== 'AwaitExpression') block.constants.assign(target.name, value);
    else this.#read(value, block, place);
  }

  #readCall(call: CallExpression, block: Block, place: Place): void {
    const last = call.arguments.at(-1);
    if (isFunction(call.callee)) this.readAll(call.callee.body, block);
    else if (last && isFunction(last)) this.#readPart(nameOf(call), last, block);
    else this.#readLine(block.constants.resolve(call), block, place);
  }

  #readPart(name: string, { body }: FunctionNode, block: Block): void {
    const { suite } = block;
    if (name === 'test.step') this.readAll(body, block);
    else if (name === 'test.beforeEach') this.readAll(body, { ...block, lines: suite.hooks });
    else if (/^test\.describe(\.(only|serial|parallel))*$/.test(name)) {
      // It is read after the outer hooks, which may set its variables.
      suite.tests.push(() => {
        const inner: Suite = { hooks: [], tests: [] };
        this.readAll(body, { ...block, suite: inner });
        return testsOf(inner);
      });
    } else if (/^test(\.only)?$/.test(name)) {
      suite.tests.push(() => {
        const lines: ScriptLine[] = [];
        this.readAll(body, { ...block, lines });
        return [lines];
      });
    } else if (!SCAFFOLD.test(name)) throw new Error(`There is no step for ${name}()`);
  }

  #readLine(call: AnyNode, { lines }: Block, place: Place): void {
    const [name, { root, links }] = [nameOf(call), callChain(call)];
    if (SCAFFOLD.test(name)) return;
    if (SETTINGS.test(name)) Object.assign(this.settings, readSettings(links.at(-1)?.args?.[0]));
    else if (name.startsWith('expect.')) lines.push(...readAssertions(links).map((one) => ({ ...one, place })));
    else lines.push({ ...readAction(root, links), place });
  }
}

/** Reads a spec, or what codegen writes for its javascript target. The script is parsed, never run. */
export function parseScript(text: string, file: string): Script {
  const source = normaliseLineEnds(text).replace(/^\ufeff/, '');
  const isSpec = /^\s*test(\.\w+)?\(/m.test(source);
  const reader = new ScriptReader(file);
  const top: Block = { constants: new Constants(), suite: { hooks: [], tests: [] }, lines: [] };
  reader.readAll(syntaxTree(isSpec ? source : source.replace(COMMENTED_ASSERTION, '$1  $2'), file), top);
  const tests = [top.lines, ...testsOf(top.suite)].filter(({ length }) => length);
  const { settings, problems } = reader;
  for (const { index } of isSpec ? [] : source.matchAll(/^[ \t]*\/\/ ?await expect\(.*`$/gm)) {
    const place = { file, line: source.slice(0, index).split('\n').length, column: 1 };
    const message = 'An ARIA snapshot is not an example.';
    problems.push({ code: 'unusable-line', place, message, next: 'Assert a text instead.' });
  }
  return { file, tests, settings, problems };
}

function syntaxTree(source: string, file: string): AnyNode {
  try {
    return TypeScriptParser.parse(source, { ecmaVersion: 'latest', sourceType: 'module', locations: true });
  } catch (error) {
    const { loc } = error as { loc?: { line: number; column: number } };
    throw new UsageError({
      code: 'script-syntax',
      place: { file, line: loc?.line, column: loc && loc.column + 1 },
      message: `This is not JavaScript or TypeScript: ${messageOf(error).replace(/ \(\d+:\d+\)$/, '')}.`,
      next: 'Save the recording with --target playwright-test or --target javascript.',
    });
  }
}

function isFunction(node: AnyNode): node is FunctionNode {
  return node.type === 'ArrowFunctionExpression' || node.type === 'FunctionExpression';
}

function nameOf(call: AnyNode): string {
  const { root, links } = callChain(call);
  return [root, ...links.map((link) => link.name)].filter(Boolean).join('.');
}
