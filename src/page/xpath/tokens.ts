import { UsageError } from '../../base/problem.js';
import { quote } from '../../base/wording.js';

const TOKEN =
  /\s*(?:(?<number>\d+(?:\.\d*)?|\.\d+)|(?<literal>"[^"]*"|'[^']*')|(?<name>[\p{L}_][\p{L}\p{M}\d_.-]*)|(?<mark>\/\/|\.\.|::|[!<>]=|\S))/guy;
/** A chain of operators or predicates is evaluated by recursion. */
const MOST_TOKENS = 2000;

export interface Token {
  kind: 'number' | 'literal' | 'name' | 'mark' | 'end';
  text: string;
  offset: number;
}

const KINDS = ['number', 'literal', 'name', 'mark'] as const;
const HINTS = new Map([
  [':', 'Prefixes are not supported. Write *[name()="svg"] or @*[name()="xlink:href"].'],
  ['$', 'Variables are not supported. Write the value in their place.'],
  ['"', 'Close the quotes.'],
  ["'", 'Close the quotes.'],
]);

/** The tokens of an expression, and the parser's place among them. */
export class Tokens {
  private readonly tokens: Token[];
  private index = 0;

  constructor(private readonly source: string) {
    this.tokens = [...source.trimEnd().matchAll(TOKEN)].map(({ 0: spaced, index, groups = {} }) => {
      const text = spaced.trimStart();
      return { kind: KINDS.find((kind) => groups[kind]) ?? 'mark', text, offset: index + spaced.length - text.length };
    });
    const excess = this.tokens[MOST_TOKENS];
    if (excess) this.fail(`It has more than ${MOST_TOKENS} parts`, excess, 'Shorten it.');
  }

  peek(ahead = 0): Token {
    return this.tokens[this.index + ahead] ?? { kind: 'end', text: '', offset: this.source.length };
  }

  take(): Token {
    const token = this.peek();
    this.index++;
    return token;
  }

  /** Takes the next token if it is this one. */
  accept(text: string): boolean {
    const isNext = this.peek().text === text;
    if (isNext) this.index++;
    return isNext;
  }

  expect(text: string): void {
    if (!this.accept(text)) this.unexpected(text ? quote(text) : 'the end');
  }

  unexpected(wanted: string): never {
    const token = this.peek();
    this.fail(
      `Expected ${wanted} but found ${token.text ? quote(token.text) : 'the end'}`,
      token,
      HINTS.get(token.text),
    );
  }

  fail(fault: string, { offset }: Token, next = "Try it in the browser's console with $x(...)."): never {
    const message = `${quote(this.source)} cannot be used as XPath. ${fault}, at character ${offset + 1}.`;
    throw new UsageError({ code: 'bad-selector', message, next });
  }
}
