import { decodeHTML } from 'entities/decode';
import { type ElementNode, rawText } from '../tree.js';
import { tryJson } from './read.js';
import type { Json } from './value.js';

/** Where a script's text starts in its page's markup. */
export function textOffsetOf(script: ElementNode): number {
  return script.page.html.indexOf('>', script.start) + 1;
}

/** The values of a JSON script, however carelessly it is written. */
export function jsonOfScript(script: ElementNode): Json[] {
  const [text, offset] = [rawText(script), textOffsetOf(script)];
  const values = tryJson(text, { offset });
  if (values.length) return values;
  // Some templates escape a script's text as they would a paragraph's.
  return tryJson(text.includes('"') ? text : decodeHTML(text), { offset, isSloppy: true });
}
