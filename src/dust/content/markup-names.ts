import type { Attribute, ElementNode } from '../../page/tree.js';
import { withoutTitle } from './titled-sections.js';

/** Letters beside a digit or in a jumble of cases are a build tool's hash. */
const NAME_PART = /(?<![\dA-Z])[A-Z][a-z]{2,}(?![a-z\d])|(?<![\da-zA-Z])(?:[a-z]{2,}|[A-Z]{2,})(?![a-z\d])/g;
/** Utility classes run to hundreds of characters, and the telling names come first. */
const MOST_NAME_CHARACTERS = 80;
const MOST_TOKENS_KEPT = 10_000;

const knownParts = new Map<string, string[]>();

/** The values of the attributes that name an element. Those of the whole page name none of its parts. */
export function namingOf(element: ElementNode): string {
  const { tag, attrs } = element;
  let naming = '';
  if (tag === 'body' || tag === 'html') return naming;
  for (let i = 0; i < attrs.length; i++) {
    const { name, value } = attrs[i] as Attribute;
    const isName =
      name === 'class' || name === 'id' || name === 'role' || name === 'itemprop' || name === 'data-testid';
    // A label is a name on a landmark, but a whole headline on a link.
    if (isName || (name === 'aria-label' && tag !== 'a')) naming += ` ${value.slice(0, MOST_NAME_CHARACTERS)}`;
  }
  return naming && withoutTitle(naming, element);
}

/** The parts of one class or id, and each pair of neighbours: `shareBar` gives `share`, `bar` and `share-bar`. */
function partsOf(token: string): string[] {
  const parts: string[] = token.match(NAME_PART) ?? [];
  for (let i = 0; i < parts.length; i++) parts[i] = (parts[i] as string).toLowerCase();
  for (let i = parts.length - 1; i > 0; i--) parts.push(`${parts[i - 1]}-${parts[i]}`);
  return parts;
}

function knownPartsOf(token: string): string[] {
  let parts = knownParts.get(token);
  if (!parts) {
    if (knownParts.size > MOST_TOKENS_KEPT) knownParts.clear();
    parts = partsOf(token);
    knownParts.set(token, parts);
  }
  return parts;
}

/** What the markup calls an element: its tag as `<div>`, and the parts of its classes and other names. */
export function namesOf(element: ElementNode, naming: string = namingOf(element)): string[] {
  const { tag } = element;
  const names = [`<${tag}>`];
  const tokens = (tag.includes('-') ? tag.slice(0, MOST_NAME_CHARACTERS) + naming : naming).split(' ');
  // Indexed loops compile several times sooner than iterators, which counts in a short run.
  for (let t = 0; t < tokens.length; t++) {
    const parts = knownPartsOf(tokens[t] as string);
    for (let p = 0; p < parts.length; p++) if (!names.includes(parts[p] as string)) names.push(parts[p] as string);
  }
  return names;
}
