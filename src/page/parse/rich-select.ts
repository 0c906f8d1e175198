import { html, Parser, type Token, type TreeAdapterTypeMap } from 'parse5';

const { TAG_ID } = html;
/** Those that end an open `<select>`. */
const CLOSING_TAGS = new Set([TAG_ID.SELECT, TAG_ID.INPUT]);
/** Those that end an open `<option>`, even from inside its paragraphs. */
const ITEM_TAGS = new Set([TAG_ID.OPTION, TAG_ID.OPTGROUP, TAG_ID.HR]);

/**
 * parse5 has an insertion mode for `<select>` that drops all elements but options. Today's standard has none: what is
 * inside is parsed like the rest of the body.
 */
export class RichSelectParser<T extends TreeAdapterTypeMap> extends Parser<T> {
  /** The insertion mode around each `<select>`, which holds inside it too. */
  readonly #modes = new Map<unknown, Parser<T>['insertionMode']>();

  override _startTagOutsideForeignContent(token: Token.TagToken): void {
    const { tagID } = token;
    if (this.#modes.size && (CLOSING_TAGS.has(tagID) || ITEM_TAGS.has(tagID)) && this.#isInSelect()) {
      if (tagID === TAG_ID.OPTION) this.openElements.generateImpliedEndTagsWithExclusion(TAG_ID.OPTGROUP);
      else if (ITEM_TAGS.has(tagID)) this.openElements.generateImpliedEndTags();
      else this.openElements.popUntilTagNamePopped(TAG_ID.SELECT);
      if (tagID === TAG_ID.SELECT) return;
    }
    super._startTagOutsideForeignContent(token);
    if (tagID !== TAG_ID.SELECT || this.openElements.currentTagId !== TAG_ID.SELECT) return;
    const select = this.openElements.current as T['element'];
    this.openElements.pop();
    this._resetInsertionMode();
    this.#modes.set(select, this.insertionMode);
    this.openElements.push(select, TAG_ID.SELECT);
  }

  override _endTagOutsideForeignContent(token: Token.TagToken): void {
    if (token.tagID === TAG_ID.SELECT && this.#isInSelect()) this.openElements.popUntilTagNamePopped(TAG_ID.SELECT);
    else if (!this.#modes.size || !this.#wouldLeaveSelect(token)) super._endTagOutsideForeignContent(token);
  }

  override _resetInsertionModeForSelect(index: number): void {
    this.insertionMode = this.#modes.get(this.openElements.items[index]) ?? this.insertionMode;
  }

  #isInSelect(): boolean {
    return this.openElements.indexOfTopmost(TAG_ID.SELECT) >= 0 && this.openElements.hasInScope(TAG_ID.SELECT);
  }

  /** Only the end tag of a table's part or a template closes an element outside an open `<select>`. */
  #wouldLeaveSelect({ tagID, tagName }: Token.TagToken): boolean {
    if (!this.#isInSelect() || /^(t(able|body|head|foot|r|d|h|emplate)|caption)$/.test(tagName)) return false;
    const open = this.openElements.indexOfTopmost(tagID);
    return open >= 0 && open < this.openElements.indexOfTopmost(TAG_ID.SELECT);
  }
}
