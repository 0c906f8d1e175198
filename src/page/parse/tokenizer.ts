import { decodeHTML, decodeHTMLAttribute } from 'entities/decode';
import { Token, type TokenHandler, Tokenizer, TokenizerMode } from 'parse5';
import { memoised } from '../../base/collections.js';
import { perText } from '../derived.js';
import { type Name, nameAt } from '../markup-names.js';

const { TokenType } = Token;
const [TAB, LINE_FEED, FORM_FEED, RETURN, SPACE] = [9, 10, 12, 13, 32];
const [BANG, DOUBLE_QUOTE, QUOTE, SLASH, EQUALS, CLOSE, QUESTION] = [33, 34, 39, 47, 61, 62, 63];
const SCRIPT_MARKS = /<!(?=--)|-->|<\/?script[\t\n\f\r />]/gi;
const NO_SPACE = /[^\t\n\f\r ]|$/;
const COMMENT_END = /--!?>/g;
const rawTextEnds = new Map<string, RegExp>();
/** From here on, a set finds a repeated name. */
const MANY_ATTRIBUTES = 32;
const namesOf = memoised((attrs: readonly Token.Attribute[]) => new Set(attrs.map(({ name }) => name)));

const isSpace = (code: number): boolean =>
  code <= SPACE && (code === SPACE || code === LINE_FEED || code === TAB || code === RETURN || code === FORM_FEED);
const isLetter = (code: number): boolean => (code | 32) >= 97 && (code | 32) <= 122;

interface TreeBuilder extends TokenHandler {
  /** Whether leading white space is now text like any other. */
  takesTextWhole(): boolean;
}

/** Tells whether a rare character stands in each of a series of stretches, with one search for each time that it does. */
class Lookahead {
  private next = -1;

  constructor(
    private readonly source: string,
    private readonly character: string,
  ) {}

  isBetween(start: number, end: number): boolean {
    if (this.next < start) {
      const offset = this.source.indexOf(this.character, start);
      this.next = offset < 0 ? this.source.length : offset;
    }
    return this.next < end;
  }
}

/** There is one to a page and few on the web, so parse5's tokenizer reads each once. */
const doctypeOf = perText((markup): Token.DoctypeToken => {
  let doctype: Token.DoctypeToken | undefined;
  const handler = { onDoctype: (token: Token.DoctypeToken) => (doctype = token), onEof(): void {} };
  new Tokenizer({}, handler as unknown as TokenHandler).write(markup, true);
  return doctype as Token.DoctypeToken;
});

/**
 * The HTML standard's tokenizer for a whole document in memory. parse5's own takes one character at a time, which is
 * most of the cost of parsing; this one jumps to the next mark and slices. parse5 still builds the tree.
 */
export class SlicingTokenizer {
  /** The tree builder sets these two. */
  state: Tokenizer['state'] = TokenizerMode.DATA;
  inForeignNode = false;
  /** The extent of the token that is being handled, and its name if it is an end tag. */
  tokenStart = 0;
  position = 0;
  closingTag: string | undefined = undefined;

  private lastStartTag = '';
  private readonly references: Lookahead;
  private readonly returns: Lookahead;
  private readonly hasNulls: boolean;

  constructor(
    private readonly source: string,
    private readonly handler: TreeBuilder,
  ) {
    this.references = new Lookahead(source, '&');
    this.returns = new Lookahead(source, '\r');
    this.hasNulls = /\0/.test(source);
  }

  run(): void {
    while (this.position < this.source.length) {
      this.tokenStart = this.position;
      this.closingTag = undefined;
      if (this.state !== TokenizerMode.DATA) this.rawText();
      else if (this.startsMarkup(this.position)) this.markup();
      else this.text();
    }
    this.tokenStart = this.position = this.source.length;
    this.closingTag = undefined;
    this.handler.onEof({ type: TokenType.EOF, location: null });
  }

  private startsMarkup(offset: number): boolean {
    if (this.source.charCodeAt(offset) !== 60) return false;
    const next = this.source.charCodeAt(offset + 1);
    return isLetter(next) || next === BANG || next === QUESTION || (next === SLASH && offset + 2 < this.source.length);
  }

  private find(mark: string, from: number): number {
    const offset = this.source.indexOf(mark, from);
    return offset < 0 ? this.source.length : offset;
  }

  private slice(start: number, end: number): string {
    const text = this.source.slice(start, end);
    return this.returns.isBetween(start, end) ? text.replace(/\r\n?/g, '\n') : text;
  }

  private withoutNulls(text: string): string {
    return this.hasNulls ? text.replaceAll('\0', '\ufffd') : text;
  }

  private text(): void {
    let end = this.find('<', this.position + 1);
    while (end < this.source.length && !this.startsMarkup(end)) end = this.find('<', end + 1);
    const text = this.slice(this.position, end);
    const hasReferences = this.references.isBetween(this.position, end);
    this.position = end;
    this.emitText(hasReferences ? decodeHTML(text) : text);
  }

  private emitText(text: string): void {
    if (this.hasNulls && text.includes('\0')) {
      for (const [index, piece] of text.split('\0').entries()) {
        if (index) this.handler.onNullCharacter({ type: TokenType.NULL_CHARACTER, chars: '\0', location: null });
        this.emitText(piece);
      }
      return;
    }
    // The tree builder treats leading white space differently; after other text it makes no difference.
    const spaces = this.handler.takesTextWhole() ? 0 : text.search(NO_SPACE);
    if (spaces) {
      const chars = text.slice(0, spaces);
      this.handler.onWhitespaceCharacter({ type: TokenType.WHITESPACE_CHARACTER, chars, location: null });
    }
    if (spaces < text.length) {
      this.handler.onCharacter({ type: TokenType.CHARACTER, chars: text.slice(spaces), location: null });
    }
  }

  private rawText(): void {
    const end = this.rawTextEnd();
    const text = this.withoutNulls(this.slice(this.position, end));
    const hasReferences = this.state === TokenizerMode.RCDATA;
    this.position = end;
    this.state = TokenizerMode.DATA;
    this.emitText(hasReferences ? decodeHTML(text) : text);
  }

  private rawTextEnd(): number {
    if (this.state === TokenizerMode.PLAINTEXT) return this.source.length;
    if (this.state === TokenizerMode.SCRIPT_DATA) return this.scriptEnd();
    const endTag = rawTextEnds.get(this.lastStartTag) ?? new RegExp(`</${this.lastStartTag}[\\t\\n\\f\\r />]`, 'gi');
    rawTextEnds.set(this.lastStartTag, endTag);
    endTag.lastIndex = this.position;
    return endTag.exec(this.source)?.index ?? this.source.length;
  }

  /** Inside `<!--`, a `<script>` makes the next `</script>` part of the text. */
  private scriptEnd(): number {
    let escapes = 0;
    SCRIPT_MARKS.lastIndex = this.position;
    for (let mark = SCRIPT_MARKS.exec(this.source); mark; mark = SCRIPT_MARKS.exec(this.source)) {
      if (mark[0] === '<!') escapes ||= 1;
      else if (mark[0] === '-->') escapes = 0;
      else if (mark[0][1] !== '/') escapes &&= 2;
      else if (escapes === 2) escapes = 1;
      else return mark.index;
    }
    return this.source.length;
  }

  private markup(): void {
    const { source, position } = this;
    const next = source.charCodeAt(position + 1);
    if (isLetter(next)) this.tag(TokenType.START_TAG, position + 1);
    else if (next === SLASH && isLetter(source.charCodeAt(position + 2))) this.tag(TokenType.END_TAG, position + 2);
    else if (source.startsWith('</>', position)) this.position += 3;
    else if (source.startsWith('<!--', position)) this.comment(this.commentEnd());
    else if (source.slice(position, position + 9).toLowerCase() === '<!doctype') this.doctype();
    else if (this.inForeignNode && source.startsWith('<![CDATA[', position)) this.characterData();
    else this.comment(this.find('>', position) + 1);
  }

  private commentEnd(): number {
    const content = this.position + 4;
    if (this.source.startsWith('>', content)) return content + 1;
    if (this.source.startsWith('->', content)) return content + 2;
    COMMENT_END.lastIndex = content;
    return COMMENT_END.test(this.source) ? COMMENT_END.lastIndex : this.source.length;
  }

  private comment(end: number): void {
    this.position = end;
    this.handler.onComment({ type: TokenType.COMMENT, data: '', location: null });
  }

  private doctype(): void {
    this.position = this.find('>', this.position) + 1;
    this.handler.onDoctype(doctypeOf(this.source.slice(this.tokenStart, this.position)));
  }

  private characterData(): void {
    const end = this.find(']]>', this.position);
    this.position = end + 3;
    this.emitText(this.slice(this.tokenStart + '<![CDATA['.length, end));
  }

  private tag(type: Token.TagToken['type'], nameStart: number): void {
    const { source } = this;
    this.position = nameStart;
    const { name: tagName, tagID } = this.name(false);
    const attrs: Token.Attribute[] = [];
    let selfClosing = false;
    for (let code = source.charCodeAt(this.position); code !== CLOSE; code = source.charCodeAt(this.position)) {
      // A tag that the end of the file cuts off is dropped.
      if (this.position >= source.length) return;
      selfClosing = code === SLASH;
      if (selfClosing || isSpace(code)) this.position++;
      else this.attribute(attrs);
    }
    this.position++;
    const token = { type, tagName, tagID, selfClosing, ackSelfClosing: false, attrs, location: null };
    if (type === TokenType.START_TAG) {
      this.lastStartTag = tagName;
      this.handler.onStartTag(token);
    } else {
      this.closingTag = tagName;
      this.handler.onEndTag(token);
    }
  }

  private name(endsAtEquals: boolean): Name {
    const { source, position: start } = this;
    let hash = 0;
    let end = start;
    for (; end < source.length; end++) {
      const code = source.charCodeAt(end);
      if (code === CLOSE || code === SLASH || isSpace(code) || (code === EQUALS && endsAtEquals && end > start)) break;
      hash = (hash * 31 + code) & 0xffffff;
    }
    this.position = end;
    return nameAt(source, start, end, hash);
  }

  private attribute(attrs: Token.Attribute[]): void {
    const { name } = this.name(true);
    const value = this.skipSpaces() === EQUALS ? this.attributeValue() : '';
    if (!this.isRepeated(name, attrs)) attrs.push({ name, value });
  }

  private isRepeated(name: string, attrs: readonly Token.Attribute[]): boolean {
    if (attrs.length < MANY_ATTRIBUTES) {
      for (let i = 0; i < attrs.length; i++) if (attrs[i]?.name === name) return true;
      return false;
    }
    const names = namesOf(attrs);
    return names.size === names.add(name).size;
  }

  private attributeValue(): string {
    const { source } = this;
    this.position++;
    const first = this.skipSpaces();
    let start = this.position;
    let end = start;
    if (first === DOUBLE_QUOTE || first === QUOTE) {
      end = this.find(first === QUOTE ? "'" : '"', ++start);
      this.position = end + 1;
    } else {
      while (end < source.length && source.charCodeAt(end) !== CLOSE && !isSpace(source.charCodeAt(end))) end++;
      this.position = end;
    }
    const value = this.withoutNulls(this.slice(start, end));
    return this.references.isBetween(start, end) ? decodeHTMLAttribute(value) : value;
  }

  private skipSpaces(): number {
    while (isSpace(this.source.charCodeAt(this.position))) this.position++;
    return this.source.charCodeAt(this.position);
  }
}
