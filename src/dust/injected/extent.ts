import { tagSet } from '../../page/tags.js';
import { attribute, type ElementNode } from '../../page/tree.js';
import type { Comparison } from './comparison.js';
import { disguiseOf } from './disguise.js';
import { isWritten } from './spans.js';

/** Room for "Advertisement" or "Close" beside the suspect. More may be the site's content, which must not be cut. */
const MOST_LABEL_LETTERS = 40;
const MOST_WRAPPER_CHARACTERS = 180;
const FRAMEWORK_TAGS = tagSet('html head body');
const TABLE_PARTS = tagSet('tbody tr td');

const lengthOf = ({ start, end }: ElementNode): number => end - start;

function cameWith(wrapper: ElementNode, suspect: ElementNode, page: Comparison): boolean {
  if (FRAMEWORK_TAGS.has(wrapper.tag) || page.ownLinks(wrapper) > page.ownLinks(suspect)) return false;
  if (page.siteNames(wrapper) > page.siteNames(suspect)) return false;
  const label = page.letters(wrapper) - page.letters(suspect);
  const isSetApart = disguiseOf(wrapper) !== undefined && !page.rules.knowsSignature(wrapper);
  if (label > MOST_LABEL_LETTERS || (label && !isSetApart && !wrapper.attrs.length)) return false;
  return lengthOf(wrapper) - lengthOf(suspect) <= MOST_WRAPPER_CHARACTERS || (isSetApart && !attribute(wrapper, 'id'));
}

/** The suspect with the wrappers that were added around it: those that hold little else and are new in their place. */
export function addedSubtree(suspect: ElementNode, page: Comparison): ElementNode {
  let added = suspect;
  for (let wrapper = suspect.parent; wrapper?.parent && cameWith(wrapper, suspect, page); wrapper = wrapper.parent) {
    if (!page.rules.knowsSlot(wrapper) && !TABLE_PARTS.has(wrapper.tag) && isWritten(wrapper)) added = wrapper;
  }
  return added;
}
