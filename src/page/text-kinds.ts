import { HAS_WORD } from '../text/words.js';
import { CODE_TAGS } from './tags.js';
import type { PageNode, TextNode } from './tree.js';

const BLANK = 1;
/** Punctuation, symbols or code. */
const WORDLESS = 2;
const WORDED = 3;

function kindOf({ data, parent }: TextNode): number {
  const text = data.trimStart();
  if (!text) return BLANK;
  const startsWithLetter = ((text.charCodeAt(0) | 32) - 97) >>> 0 < 26;
  return (startsWithLetter || HAS_WORD.test(text)) && !CODE_TAGS.has(parent.tag) ? WORDED : WORDLESS;
}

function isOfKind(node: PageNode, kind: number): boolean {
  if (!node.isText) return false;
  node.kind ||= kindOf(node);
  return node.kind === kind;
}

export const isBlank = (node: PageNode): boolean => isOfKind(node, BLANK);

/** Whether the node is a text with a letter or a digit, outside any script. */
export const isWorded = (node: PageNode): node is TextNode => isOfKind(node, WORDED);
