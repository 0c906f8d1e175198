import { quote } from '../../base/wording.js';
import { type Json, refusePastLimits } from './value.js';

const COMMENT = /\/\/.*|\/\*[\s\S]*?\*\//y;
/** What stands around the values: a guard against script inclusion, old-style wrappers and separators. */
const PADDING = /\)\]\}'|while ?\(1\)|for ?\(;;\)|<!\[CDATA\[|\]\]>|<!--|-->|[,;]/y;
const LITERAL = /(?:(-?\d+(?:\.\d+)?(?:e[+-]?\d+)?)|(true|false)|null|undefined|NaN|-?Infinity)(?![\w.])/iy;
const BARE_KEY = /[\p{L}\p{N}_$@]+/uy;
const AFTER_STRING = /\s*(?:[:}\]]|,\s*(?:["'{}[\]\d/-]|true|false|null|[\w$@]+\s*:)|\n\s*"|\/[/*]|$)/y;
const ESCAPE = /\\(?:u([\da-fA-F]{4})|([\s\S]))/g;
const ESCAPED: Record<string, string> = { b: '\b', f: '\f', n: '\n', r: '\r', t: '\t' };

export class JsonSyntaxError extends Error {
  constructor(
    message: string,
    readonly offset: number,
  ) {
    super(message);
  }
}

interface ReadOptions {
  /** Where the text stands in its page. */
  offset?: number;
  /** Also takes what templates write by mistake: a quote inside a string, a missing comma, a bracket too many. */
  isSloppy?: boolean;
}

function unescaped(written: string, code: string | undefined, character: string): string {
  if (code) return String.fromCharCode(Number.parseInt(code, 16));
  return ESCAPED[character] ?? (/["'\\/]/.test(character) ? character : written);
}

/** `JSON.parse` rounds long numbers, reorders keys that are digits, and does not say where a value stands. */
class Reader {
  private position = 0;
  private values = 0;

  constructor(
    private readonly text: string,
    private readonly options: ReadOptions,
  ) {}

  all(): Json[] {
    const values: Json[] = [];
    while (this.peek()) {
      const isStrayBracket = this.options.isSloppy && this.peek() === '}';
      if (isStrayBracket) this.position++;
      else if (!this.match(PADDING)) values.push(this.value(1));
    }
    return values;
  }

  private match(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.position;
    const found = pattern.exec(this.text);
    if (found) this.position = pattern.lastIndex;
    return found;
  }

  /** The next character that is no space or comment. */
  private peek(): string {
    for (;;) {
      const code = this.text.charCodeAt(this.position);
      if (code <= 0x20 || code === 0xa0 || code === 0xfeff) this.position++;
      else if (code !== 0x2f || !this.match(COMMENT)) return this.text.charAt(this.position);
    }
  }

  private takes(character: string): boolean {
    const isNext = this.peek() === character;
    if (isNext) this.position++;
    return isNext;
  }

  private fail(expected: string): never {
    const rest = this.text.slice(this.position, this.position + 30).replace(/[\r\n].*/s, '');
    const found = rest ? `found ${quote(rest, 20)}` : 'the text ends';
    throw new JsonSyntaxError(`expected ${expected}, but ${found}`, this.position);
  }

  private value(depth: number): Json {
    refusePastLimits(++this.values, depth);
    const first = this.peek();
    const at = this.position + (this.options.offset ?? 0);
    if (first === '"' || first === "'") return { kind: 'string', text: this.string(first), at };
    if (this.takes('[')) {
      const items: Json[] = [];
      this.until(']', () => items.push(this.value(depth + 1)));
      return { kind: 'array', items, at };
    }
    if (this.takes('{')) {
      const members = new Map<string, Json>();
      this.until('}', () => members.set(this.key(), this.value(depth + 1)));
      return { kind: 'object', members, at };
    }
    const [, number, truth] = this.match(LITERAL) ?? this.fail('a value');
    if (number) return { kind: 'number', text: number, at };
    return truth ? { kind: 'boolean', text: truth.toLowerCase(), at } : { kind: 'null', text: '', at };
  }

  private until(close: string, readOne: () => void): void {
    while (!this.takes(close)) {
      readOne();
      if (!this.takes(',') && this.peek() !== close && !this.options.isSloppy) this.fail(`"," or "${close}"`);
    }
  }

  private key(): string {
    const first = this.peek();
    const key = first === '"' || first === "'" ? this.string(first) : this.match(BARE_KEY)?.[0];
    if (key === undefined) this.fail('a key');
    return this.takes(':') ? key : this.fail('":"');
  }

  private string(mark: string): string {
    const start = this.position + 1;
    let end = this.text.indexOf(mark, start);
    while (end >= 0 && !this.closesString(end)) end = this.text.indexOf(mark, end + 1);
    if (end < 0) throw new JsonSyntaxError('this string is never closed', this.position);
    this.position = end + 1;
    const written = this.text.slice(start, end);
    return written.includes('\\') ? written.replace(ESCAPE, unescaped) : written;
  }

  private closesString(mark: number): boolean {
    let backslashes = 0;
    while (this.text[mark - backslashes - 1] === '\\') backslashes++;
    AFTER_STRING.lastIndex = mark + 1;
    return backslashes % 2 === 0 && (!this.options.isSloppy || AFTER_STRING.test(this.text));
  }
}

/**
 * The values in a text: one as a rule, and several in JSON Lines. It takes the slips that leave no doubt, such as
 * comments, single quotes and a comma too many.
 */
export function readJson(text: string, options: ReadOptions = {}): Json[] {
  return new Reader(text, options).all();
}

/** For text that may be something else, which gives no values. */
export function tryJson(text: string, options: ReadOptions = {}): Json[] {
  try {
    return readJson(text, options);
  } catch (error) {
    if (error instanceof JsonSyntaxError) return [];
    throw error;
  }
}

/** Whether a text starts as an object or an array does, and not as `{{ template }}` or `[1] A footnote`. */
export function startsAsJson(text: string): boolean {
  const start = text.slice(0, 1024).replace(/^(?:\s|\/\/.*\n|\/\*.*?\*\/|\)\]\}',?|while ?\(1\);|for ?\(;;\);)+/, '');
  return /^(?:\{\s*(?:["'}/]|[\w$]+\s*:|$)|\[\s*(?:[[{"'/]|(?:-?[\d.]+|true|false|null)?\s*(?:,|\]?\s*$)))/.test(start);
}
