import { count, percent, quote } from '../../base/wording.js';
import { compileCoreXPath } from '../../filter/core-xpath.js';
import { type Condition, compileTree, MISSING } from '../../filter/decision-tree.js';
import { isDenied } from '../../filter/doubt/bounds.js';
import { effectsOf, roleOf } from '../../filter/doubt/chance.js';
import { BAD_SIGNS, GOOD_SIGNS } from '../../filter/doubt/signs.js';
import { type RelationName, splitFeature } from '../../filter/features/features.js';
import type { Voter } from '../../filter/filter.js';
import type { Outcome, Tally } from '../../filter/tally.js';
import { describeNode, lineOf } from '../../page/markup.js';
import { overlaps, type Span } from '../../page/span.js';
import { textOfRun } from '../../page/text.js';
import type { PageNode } from '../../page/tree.js';
import type { Match } from '../../wrapper/match.js';

const SIGNS = { ...GOOD_SIGNS, ...BAD_SIGNS };
const DENIALS = ['noWord', 'stoodBeside', 'subheading', 'otherLabel', 'otherColumn'] as const;
const MOST_REASONS = 3;

const SUBJECTS: Record<RelationName, string> = {
  parent: 'its parent',
  grandparent: 'its grandparent',
  'great-grandparent': 'its great-grandparent',
  ancestor: 'an ancestor',
  previous: 'the element before it',
  next: 'the element after it',
  inner: 'an element inside it',
};

/** What a subject does when it has the value `%`. */
const PREDICATES: Record<string, string> = {
  tag: 'has the tag %',
  class: 'has the class %',
  id: 'has the id %',
  word: 'has % in its name',
  style: 'has the style %',
  protocol: 'links by %',
  link: 'links to an address with %',
  host: 'links to the host %',
  'row-label': 'is in the row %',
  step: 'leads % past the current page',
  turn: 'is number % when its kind is counted off',
  label: 'comes right after the text %',
  lead: 'stands under the label %',
  after: 'comes right before the text %',
  heading: 'stands under the heading %',
  topic: 'stands under a heading with %',
  column: 'is in the column %',
  row: 'is a % row',
  holds: 'holds the text %',
  children: 'has % child elements',
  text: 'reads %',
  starts: 'starts with %',
  ends: 'ends with %',
  outline: 'is written like %',
  position: 'is number % of its kind',
  'position-from-end': 'is number % of its kind from the end',
  address: 'stands at %',
  colour: 'has the colour %',
  weight: 'has the font weight %',
  size: 'has the font size %',
};

const OUTCOMES: Record<Outcome, string> = {
  taken: 'taken',
  outvoted: 'rejected: another candidate is likelier',
  withheld: 'withheld: it is probably wrong',
  rejected: 'rejected',
};

function predicateOf(property: string, value: string): string {
  if (property.startsWith('is-')) return `is a ${property.slice('is-'.length)}`;
  if (property === 'struck') return value === '1' ? 'is struck through' : 'is not struck through';
  const name = property.replace(/^@/, '');
  if (value === MISSING) return `has no ${name}`;
  if (name !== property) return value === 'present' ? `has the attribute ${name}` : `has ${name}=${quote(value)}`;
  return (PREDICATES[property] ?? `has the ${property} %`).replace('%', () =>
    /^\d+$/.test(value) ? value : quote(value),
  );
}

function negated(predicate: string): string {
  if (predicate.startsWith('is not ')) return predicate.replace('is not', 'is');
  if (predicate.startsWith('has no ')) return predicate.replace('has no', 'has a');
  if (predicate.startsWith('is ')) return predicate.replace('is', 'is not');
  return `does not ${predicate.replace(/^has\b/, 'have').replace(/^(\w+)s\b/, '$1')}`;
}

function inWords({ feature, value, holds }: Condition): string {
  const { relation, property } = splitFeature(feature);
  const [subject, predicate] = [relation ? SUBJECTS[relation] : 'it', predicateOf(property, value)];
  if (holds) return `${subject} ${predicate}`;
  return subject.startsWith('an ') ? `${subject.replace('an', 'no')} ${predicate}` : `${subject} ${negated(predicate)}`;
}

/** Why a voter chose a node, or did not. */
function reasonOf(voter: Voter, node: PageNode, scope: Span, chose: boolean): string {
  if ('data' in voter) return `${voter.data} ${chose ? 'states' : 'does not state'} it`;
  const conditions: Condition[] = [];
  const accepts = compileTree(voter.tree)(node, scope, conditions);
  if (chose) return conditions.length ? conditions.map(inWords).join(', and ') : `it stands at ${voter.path}`;
  if (!compileCoreXPath(voter.path)(scope).includes(node)) return `it does not stand at ${voter.path}`;
  if (!accepts) return conditions.slice(-1).map(inWords).join();
  return voter.cut === undefined ? 'it fits this rule, which named another place' : 'its text cannot be cut to a value';
}

interface ExplainedCandidate {
  text: string;
  element: string;
  line: number;
  outcome: Outcome;
  share: number;
  chance: number;
  /** What the page says that rules it out, whatever the other reasons. */
  denial: string | undefined;
  /** What raises and lowers the chance, in log-odds. */
  reasons: { reason: string; effect: number }[];
  votes: { chose: boolean; weight: number; reason: string }[];
}

/** Whether two tallies are one value, taken at two levels of the same place or by two filters. */
export function isSameValue(a: Tally, b: Tally): boolean {
  return a.text === b.text && overlaps(a, b);
}

export function explainCandidate(tally: Tally, { pattern, scope, tallies }: Match): ExplainedCandidate {
  const { first, last, filter, outcome, share, signs } = tally;
  const levels = [tally, ...tallies.filter((other) => other.filter === filter && isSameValue(other, tally))];
  const votes = filter.voters.map((voter, index) => {
    const chosen = levels.find(({ voters }) => voters.includes(index))?.first;
    const reason = reasonOf(voter, chosen ?? first, scope, chosen !== undefined);
    const level = chosen && chosen !== first ? ` (said of ${describeNode(chosen)})` : '';
    return { chose: chosen !== undefined, weight: voter.weight ?? 1, reason: reason + level };
  });
  const text = pattern.isRecord ? textOfRun(first, last) : tally.text;
  const reasons = effectsOf(signs, roleOf(pattern, scope)).map(({ sign, effect }) => ({ reason: SIGNS[sign], effect }));
  const denials = isDenied(signs) ? DENIALS.filter((sign) => signs[sign]).map((sign) => SIGNS[sign]) : [];
  const chance = Math.round(tally.chance * 1000) / 1000;
  return {
    text,
    element: describeNode(first),
    line: lineOf(first),
    outcome,
    share,
    chance,
    denial: denials[0],
    reasons,
    votes,
  };
}

/** The candidates of one pattern that the voters treat alike: the first of them, and how many there are. */
export interface Explanation {
  pattern: string;
  taken: number;
  /** The parent instances in which the pattern was looked for, and those in which it was found. */
  parents: number;
  parentsWithValue: number;
  isPinned: boolean;
  candidates: (ExplainedCandidate & { alike: number })[];
}

function verdictOf({ outcome, denial, share, chance }: ExplainedCandidate): string {
  const figures = `${percent(share)} of the vote, ${percent(chance)} chance of being right`;
  return `${OUTCOMES[outcome]}${denial ? `: ${denial}` : ''} (${figures})`;
}

function describeCandidate(candidate: Explanation['candidates'][number], isPinned: boolean): string[] {
  const { text, element, line, reasons, votes, alike } = candidate;
  return [
    `  ${quote(text)} in ${element}, line ${line}${alike > 1 ? `, and ${alike - 1} more like it` : ''}`,
    `    ${isPinned ? 'taken by the rule in wrapper.yaml' : verdictOf(candidate)}`,
    ...votes.map(({ chose, reason }) => `      ${chose ? 'yes' : 'no '}  ${reason}`),
    ...reasons
      .filter(({ effect }, rank) => rank < MOST_REASONS || (effect < 0 && rank < MOST_REASONS * 2))
      .map(({ reason, effect }) => `     ${effect > 0 ? '+' : ''}${effect.toFixed(1)}  ${reason}`),
  ];
}

export function describeExplanation({
  pattern,
  taken,
  parents,
  parentsWithValue,
  isPinned,
  candidates,
}: Explanation): string {
  const where = pattern.includes('.') && parents > 1 ? `, in ${parentsWithValue} of ${count(parents, 'record')}` : '';
  const lines = candidates.flatMap((candidate) => describeCandidate(candidate, isPinned));
  return [`${pattern}: ${taken} taken${where}`, ...(lines.length ? lines : ['  No candidate got a vote.'])].join('\n');
}
