import { tagSet } from '../../page/tags.js';
import type { ElementNode } from '../../page/tree.js';
import type { Comparison } from './comparison.js';
import type { FindingKind, Suspect } from './finding.js';
import { namesOf } from './structure.js';
import { isAdName } from './wording.js';

const AD_KINDS: readonly FindingKind[] = ['script', 'inline-script', 'frame', 'banner', 'ad', 'tracker'];
const AD_PARTS = tagSet('#text a br iframe img noscript script style');
const MOST_WRAPPERS = 4;
const MOST_PARTS = 12;

function comesFirst({ parent, index }: ElementNode): boolean {
  return index <= MOST_PARTS && Boolean(parent?.children.slice(0, index).every(({ tag }) => AD_PARTS.has(tag)));
}

/** A site's ad slots are filled from another host on each visit, which is new content in a known slot. */
export function isSitesOwnAd({ kind, element, domains }: Suspect, page: Comparison): boolean {
  const isObfuscated = kind === 'inline-script' && !domains?.length;
  if (!AD_KINDS.includes(kind) || isObfuscated) return false;
  let filling = element;
  for (let depth = 0; depth < MOST_WRAPPERS && filling.parent && comesFirst(filling); depth++) {
    filling = filling.parent;
    if (page.letters(filling) > page.letters(element)) return false;
    if (namesOf(filling).some((name) => isAdName(name) && page.rules.knowsName(name))) return true;
  }
  return false;
}
