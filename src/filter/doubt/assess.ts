import { at, groupBy, maxBy, sum } from '../../base/collections.js';
import type { Span } from '../../page/span.js';
import type { PageNode } from '../../page/tree.js';
import { kindClasses } from '../../structure/kinds.js';
import { textKey } from '../../text/spaces.js';
import type { Filter } from '../filter.js';
import type { Target } from '../instance.js';
import type { Tally } from '../tally.js';
import { boundedChance } from './bounds.js';
import { roleOf } from './chance.js';
import type { Column } from './column.js';
import { FAMILIES, familyOf } from './families.js';
import type { Sign, Signs } from './signs.js';
import { compileLabelSigns, compileTraitSigns, shapeSigns } from './value-signs.js';

const TELLING: Sign[] = ['dataFor', 'headFor', 'nameFor', 'labelFor', 'headerFor'];
const isTold = (signs: Signs): boolean => TELLING.some((sign) => signs[sign]);

/** How far a voter that is not behind a candidate is against it. For the rest it is silent, as after a redesign. */
type Dissent = (voter: number) => number;

function compileFamilySigns({ voters }: Filter): (signs: Signs, backers: readonly number[], dissent: Dissent) => void {
  const families = [...groupBy(voters.keys(), (voter) => familyOf(at(voters, voter)))].map(([family, members]) => ({
    members,
    stances: [`${family}For`, `${family}Against`, `${family}Silent`] as [Sign, Sign, Sign],
  }));
  return (signs, backers, dissent) => {
    for (const { members, stances } of families) {
      let behind = 0;
      let against = 0;
      for (const voter of members) {
        if (backers.includes(voter)) behind++;
        else against += dissent(voter);
      }
      const silent = members.length - behind - against;
      if (behind) signs[stances[0]] = behind / members.length;
      if (against) signs[stances[1]] = against / members.length;
      if (silent) signs[stances[2]] = silent / members.length;
    }
  };
}

/** In a list a voter is against an item as far as it takes the others. */
function dissentInList(tallies: readonly Tally[]): Dissent {
  const reach: number[] = [];
  for (const { backers, share } of tallies) for (const voter of backers) reach[voter] = (reach[voter] ?? 0) + share;
  const total = sum(tallies.map(({ share }) => share));
  return (voter) => (reach[voter] ?? 0) / total;
}

/** A voter is against a single value if it names another, or as far as it finds one in the other records. */
function dissentInScope(tallies: readonly Tally[], column: () => Column | undefined): Dissent {
  const speaking = new Set(tallies.flatMap(({ backers }) => backers));
  return (voter) => (speaking.has(voter) ? 1 : (column()?.reach(voter) ?? 0));
}

const hasOwnClass = (node: PageNode): boolean =>
  !node.isText && (kindClasses(node).length > 0 || (node.children.length === 1 && hasOwnClass(at(node.children, 0))));

/** Among items, a label with a colon heads those below. But a plain paragraph may end in one and be a sentence. */
function settleColon({ signs, text, first }: Tally): void {
  if (!/[:：]$/.test(text)) return;
  const isProse = !first.isText && first.tag === 'p' && first.children.every(({ isText }) => isText);
  const isOpposed = FAMILIES.some((family) => signs[`${family}Against`]);
  if (isProse && !isOpposed && !signs.otherMarkup) signs.isLabel = 0;
  else signs.subheading = 1;
}

/** Gives each of a scope's tallies its signs and its chance. The column is read only where the voters disagree. */
export function compileAssessment(
  filter: Filter,
  target: Target,
): (tallies: readonly Tally[], scope: Span, column: () => Column | undefined) => void {
  const { many, isRecord } = target;
  const addFamilySigns = compileFamilySigns(filter);
  const [addLabelSigns, addTraitSigns] = [compileLabelSigns(filter, target), compileTraitSigns(filter)];
  const total = sum(filter.voters.map(({ weight = 1 }) => weight));
  const weights = filter.voters.map(({ weight = 1 }) => weight / total);
  const beside = new Set(filter.never?.map(textKey));
  const isUnanimous = ({ share }: Tally): boolean => share === 1;
  const stoodBeside = (tally: Tally): boolean =>
    beside.size > 0 && !isUnanimous(tally) && beside.has(textKey(tally.text));

  const addRivalSigns = (tallies: readonly Tally[]): void => {
    const best = maxBy(tallies, ({ share }) => share) as Tally;
    const rivals = many ? [] : tallies.filter((tally) => tally.text !== best.text || (isRecord && tally !== best));
    const second = maxBy(rivals, ({ share }) => share)?.share ?? 0;
    // A voter that lands on the example's old neighbour has found its place empty, which is a vote for nothing.
    const forNothing = many ? 0 : sum(tallies.map(({ signs, share }) => (signs.stoodBeside ? share : 0)));
    const hasUsualItem = many && tallies.some(({ signs }) => !signs.otherMarkup);
    const hasToldValue = !many && tallies.some(({ signs }) => isTold(signs) && signs.fits);
    for (const { signs, share } of tallies) {
      if (hasToldValue && !isTold(signs)) signs.toldRival = 1;
      signs.behind = 1 - share / best.share;
      signs.rival = many ? 0 : Math.min(second / share, 1);
      signs.emptyPlace = Math.min(forNothing / share, 1);
      if (hasUsualItem) signs.oddItem = signs.otherMarkup ?? 0;
    }
  };

  return (tallies, scope, column) => {
    const role = roleOf(target, scope);
    const isSplit = !tallies.every(isUnanimous);
    const dissent = !isSplit ? () => 0 : many ? dissentInList(tallies) : dissentInScope(tallies, column);
    for (const tally of tallies) {
      const { text, backers, share } = tally;
      const signs = shapeSigns(text, filter.shape);
      tally.signs = signs;
      signs.share = share;
      addFamilySigns(signs, backers, dissent);
      if (isUnanimous(tally)) signs.unanimous = 1;
      else {
        if (!isTold(signs)) signs.onlyPlace = 1 - share;
        addLabelSigns(signs, tally, scope);
        if (stoodBeside(tally)) signs.stoodBeside = 1;
        signs.ambiguous = Math.max(1 - share / sum(backers.map((voter) => at(weights, voter))), 0);
        if (signs.nameAgainst && !signs.nameFor && hasOwnClass(tally.first)) signs.otherName = signs.nameAgainst;
        if (backers.length === 1) signs.lone = 1;
        if (!many && !isRecord) Object.assign(signs, column()?.signsOf(text, scope));
      }
      if (isSplit || (!isRecord && (many || weights.length === 1))) addTraitSigns(signs, tally, scope);
      if (role === 'item' && signs.isLabel) settleColon(tally);
    }
    if (tallies.length > 1) addRivalSigns(tallies);
    for (const tally of tallies) tally.chance = boundedChance(tally, role);
  };
}
