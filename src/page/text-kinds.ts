import { HAS_WORD } from '../text/words.js';
import { CODE_TAGS } from './tags.js';
import type { PageNode, TextNode } from './tree.js';

const BLANK = 1;
/** Punctuation, symbols or code. */
const WORDLESS = 2;
const WORDED = 3;

function kindOf(text: TextNode): number {
  const { data } = text;
  let start = 0;
  // Most texts are indentation, or start with a letter after it, and then no expression need run.
  while (start < data.length && (data.charCodeAt(start) === 32 || (data.charCodeAt(start) - 9) >>> 0 < 5)) start++;
  if (start === data.length) return BLANK;
  const startsWithLetter = ((data.charCodeAt(start) | 32) - 97) >>> 0 < 26;
  if (!startsWithLetter && !/\S/.test(data)) return BLANK;
  return !CODE_TAGS.has(text.parent.tag) && (startsWithLetter || HAS_WORD.test(data)) ? WORDED : WORDLESS;
}

function isOfKind(node: PageNode, kind: number): boolean {
  if (!node.isText) return false;
  node.kind ||= kindOf(node);
  return node.kind === kind;
}

export const isBlank = (node: PageNode): boolean => isOfKind(node, BLANK);

/** Whether the node is a text with a letter or a digit, outside any script. */
export const isWorded = (node: PageNode): node is TextNode => isOfKind(node, WORDED);
