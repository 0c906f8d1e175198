import { type AnyNode, type CallExpression, parse } from 'acorn';
import { normaliseLineEnds } from '../../base/line-ends.js';
import { messageOf, type Place, type Problem, UsageError } from '../../base/problem.js';
import type { Access } from '../../wrapper/access.js';
import { callChain } from '../../wrapper/locator-calls.js';
import { type Action, type Assertion, readAction, readAssertion, readSettings } from './statements.js';

export type ScriptLine = (Action | Assertion) & { place: Place };

export interface Script {
  file: string;
  lines: ScriptLine[];
  settings: Pick<Access, 'locale' | 'viewport'>;
  /** What could not be used. They never quote the script, which may hold a password. */
  problems: Problem[];
}

/** What codegen writes around the recording. */
const SCAFFOLD =
  /^(require|(chromium|firefox|webkit)\.launch|context\.(newPage|storageState)|(page|context|browser)\.close)$/;
const SETTINGS = /^(test\.use|browser\.newContext)$/;
/** The javascript target has no `expect`, so it writes assertions as comments. */
const COMMENTED_ASSERTION = /^([ \t]*)\/\/( ?await expect\(.*\);[ \t]*)$/gm;

/** Reads what codegen writes for its playwright-test and javascript targets. The script is parsed, never run. */
export function parseScript(text: string, file: string): Script {
  const source = normaliseLineEnds(text).replace(/^\ufeff/, '');
  const isTest = /^\s*test(\.\w+)?\(/m.test(source);
  const script: Script = { file, lines: [], settings: {}, problems: [] };
  let tests = 0;

  const read = (statement: AnyNode, place: Place): void => {
    if (statement.type === 'ImportDeclaration' || statement.type === 'EmptyStatement') return;
    const call = callIn(statement);
    if (isFunction(call.callee)) readAll(call.callee.body);
    else readCall(call, place);
  };

  const readCall = (call: CallExpression, place: Place): void => {
    const { root, links } = callChain(call);
    const name = [root, ...links.map((link) => link.name)].filter(Boolean).join('.');
    const body = call.arguments.at(-1);
    if (/^test(\.only|\.describe|\.step)?$/.test(name) && body && isFunction(body)) {
      if (/^test(\.only)?$/.test(name) && tests++) throw new Error('Only the first test of a script is imported');
      readAll(body.body);
    } else if (SETTINGS.test(name)) {
      Object.assign(script.settings, readSettings(call.arguments[0]));
    } else if (name.startsWith('expect.')) {
      script.lines.push({ ...readAssertion(links), place });
    } else if (!SCAFFOLD.test(name)) {
      script.lines.push({ ...readAction(root, links), place });
    }
  };

  const readAll = (block: AnyNode): void => {
    for (const statement of block.type === 'Program' || block.type === 'BlockStatement' ? block.body : [block]) {
      const place = { file, line: statement.loc?.start.line, column: (statement.loc?.start.column ?? 0) + 1 };
      try {
        read(statement, place);
      } catch (error) {
        const next = 'It was left out. If it matters, add a step or an example to wrapper.yaml by hand.';
        script.problems.push({ code: 'unusable-line', place, message: `${messageOf(error)}.`, next });
      }
    }
  };

  readAll(syntaxTree(isTest ? source : source.replace(COMMENTED_ASSERTION, '$1  $2'), file));
  for (const { index } of isTest ? [] : source.matchAll(/^[ \t]*\/\/ ?await expect\(.*`$/gm)) {
    const place = { file, line: source.slice(0, index).split('\n').length, column: 1 };
    script.problems.push({
      code: 'unusable-line',
      place,
      message: 'An ARIA snapshot is not an example.',
      next: 'Assert a text instead.',
    });
  }
  return script;
}

function syntaxTree(source: string, file: string): AnyNode {
  try {
    return parse(source, { ecmaVersion: 'latest', sourceType: 'module', locations: true });
  } catch (error) {
    const { loc } = error as { loc?: { line: number; column: number } };
    throw new UsageError({
      code: 'script-syntax',
      place: { file, line: loc?.line, column: loc && loc.column + 1 },
      message: `This is not JavaScript: ${messageOf(error).replace(/ \(\d+:\d+\)$/, '')}.`,
      next: 'Save the recording with --target playwright-test or --target javascript, without type annotations.',
    });
  }
}

function isFunction(
  node: AnyNode,
): node is Extract<AnyNode, { type: 'ArrowFunctionExpression' | 'FunctionExpression' }> {
  return node.type === 'ArrowFunctionExpression' || node.type === 'FunctionExpression';
}

/** The call in `await call()` or `const name = await call()`. */
function callIn(node: AnyNode | null | undefined): CallExpression {
  if (node?.type === 'CallExpression') return node;
  if (node?.type === 'ExpressionStatement') return callIn(node.expression);
  if (node?.type === 'AwaitExpression') return callIn(node.argument);
  if (node?.type === 'VariableDeclaration' && node.declarations.length === 1) return callIn(node.declarations[0]?.init);
  throw new Error('Only actions and assertions are imported, not loops, conditions or variables');
}
