import { html, type Token, type TreeAdapterTypeMap } from 'parse5';
import { RichSelectParser } from './rich-select.js';

/** parse5's insertion modes. */
const [IN_BODY, IN_TEXT, IN_CELL] = [6, 7, 14];

const [PLAIN, FORMATTING] = [1, 2];
const KINDS = new Uint8Array(256);
for (const tag of 'dd div dl dt h1 h2 h3 h4 h5 h6 label li ol p section span ul'.split(' '))
  KINDS[html.getTagID(tag)] = PLAIN;
for (const tag of 'a b code em font i small strong'.split(' ')) KINDS[html.getTagID(tag)] = FORMATTING;

/** Most markup is well nested, and then the standard's steps come down to very little. */
export class ShortcutParser<T extends TreeAdapterTypeMap> extends RichSelectParser<T> {
  takesTextWhole(): boolean {
    // Until the body has content, white space alone still lets a frameset replace it.
    return (this.#isInBody() || this.insertionMode === IN_TEXT) && !this.skipNextNewLine && !this.framesetOk;
  }

  override onEndTag(token: Token.TagToken): void {
    if (!this.#closeCurrent(token.tagID)) super.onEndTag(token);
  }

  #isInBody(): boolean {
    return (this.insertionMode === IN_BODY || this.insertionMode === IN_CELL) && !this.currentNotInHTML;
  }

  #closeCurrent(tagID: html.TAG_ID): boolean {
    const { openElements, activeFormattingElements } = this;
    if (tagID !== openElements.currentTagId || !KINDS[tagID] || !this.#isInBody()) return false;
    if (KINDS[tagID] === FORMATTING) {
      const { newest } = activeFormattingElements;
      if (!newest || !('element' in newest) || newest.element !== openElements.current) return false;
      activeFormattingElements.removeEntry(newest);
    }
    this.skipNextNewLine = false;
    openElements.pop();
    return true;
  }
}
