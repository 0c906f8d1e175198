import { tagSet } from '../../page/tags.js';
import { splitFeature } from '../features/features.js';
import type { DataVoter, Rule } from '../filter.js';

/** Voters of one family go by the same kind of evidence and so err together. Each family is counted once. */
export const FAMILIES = ['data', 'head', 'name', 'label', 'header', 'region', 'position', 'looks'] as const;
export type Family = (typeof FAMILIES)[number];

const TELLING_TAGS = tagSet('address article h1 time');
const NAMES = /^(class|id|word|@(itemprop|itemtype|property|rel|role|name|headers|aria-.*|data-.*))$/;
const LABELS = /^(label|lead|heading|topic|holds|text|step)$/;
const POSITIONS = /^(position.*|address|turn|after|children)$/;

function familyOfTest(feature: string, value: string): Family {
  const { relation, property } = splitFeature(feature);
  if (property === 'column' || property === 'row-label') return 'header';
  if (relation === 'previous' || relation === 'next' || POSITIONS.test(property)) return 'position';
  if (relation === 'inner') return 'looks';
  if (relation) return relation === 'parent' && property === 'label' ? 'label' : 'region';
  if (LABELS.test(property) || (property === 'starts' && value.endsWith(':'))) return 'label';
  return NAMES.test(property) ? 'name' : 'looks';
}

/** A rule rests on the first test of its tree, or on its path if it has none. */
export function familyOf(voter: Pick<DataVoter, 'data' | 'cut'> | Pick<Rule, 'path' | 'tree'>): Family {
  if ('data' in voter) return voter.data.startsWith('<') || voter.cut !== undefined ? 'head' : 'data';
  const [feature, branches] = Object.entries(voter.tree)[0] ?? [];
  if (feature === undefined) return TELLING_TAGS.has(voter.path.slice('.//'.length)) ? 'name' : 'position';
  const [[value = '', subtree] = []] = Object.entries(branches ?? {});
  // A tree that only rules something out leaves the choice to the path.
  return subtree === false ? 'position' : familyOfTest(feature, value);
}
