import { typeScriptOf } from '../text/value-types.js';
import type { WrapperDefinition } from './format.js';
import { isGroup, type Pattern, patternTree } from './patterns.js';

export const IDENTIFIER = /^[\p{ID_Start}_$][\p{ID_Continue}$]*$/u;

/** `shop-list` gives `ShopListData`. */
export function typeNameFor(wrapperName: string): string {
  const words = wrapperName.match(/\p{ID_Continue}+/gu)?.flatMap((word) => word.split('_')) ?? [];
  const name = `${words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join('')}Data`;
  return IDENTIFIER.test(name) ? name : `Wrapper${name}`;
}

/** Any value may be absent, `required` or not: that key only makes `check` say so. */
function typeOf(pattern: Pattern, indent: string): string {
  const { type = 'text' } = pattern.definition;
  const one = pattern.isRecord ? objectType(pattern.children, indent) : typeScriptOf(type);
  if (!pattern.many) return isGroup(pattern) ? one : `${one} | null`;
  // A text that does not parse keeps its place in the list.
  const alwaysParses = pattern.isRecord || ['text', 'html', 'markdown'].includes(type);
  return alwaysParses ? `${one}[]` : `(${one} | null)[]`;
}

function objectType(patterns: readonly Pattern[], outer: string): string {
  const indent = `${outer}  `;
  const fields = patterns.map((pattern) => {
    const key = IDENTIFIER.test(pattern.name) ? pattern.name : `'${pattern.name}'`;
    return `${indent}${key}: ${typeOf(pattern, indent)};\n`;
  });
  return `{\n${fields.join('')}${outer}}`;
}

/** A module that declares the type of a wrapper's data. */
export function typeScriptFor(definition: WrapperDefinition, name: string): string {
  return `// Written by \`wrapwright types\`.\nexport interface ${name} ${objectType(patternTree(definition), '')}\n`;
}
