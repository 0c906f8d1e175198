import { withoutCredentials } from '../../base/credentials.js';
import { commandLine } from '../../base/shell.js';
import { quote } from '../../base/wording.js';
import { isUrl } from '../../inputs/sources.js';
import { shortSelector } from '../../learner/explain/selectors.js';
import { LEAST_CHANCE, type Proposal } from '../../repair/proposal.js';
import { selectorOf } from '../../repair/rules.js';
import { shortSnapshotName } from '../../store/wrapper-folder.js';
import type { RepairCase } from './trials.js';

interface Situation {
  input: string;
  /** Whether the page is a snapshot, or becomes one with this repair. */
  isSaved: boolean;
  /** The older snapshots that stand in the way. */
  harmed: readonly string[] | undefined;
}

const shown = (input: string): string => (isUrl(input) ? withoutCredentials(input) : input);

export function retiringCommand({ wrapper, retired }: RepairCase, input: string, harmed: readonly string[]): string {
  const names = [...retired.keys(), ...harmed].map(shortSnapshotName);
  return commandLine('repair', wrapper.folder, shown(input), '--write', '--retire', ...names);
}

function likeliestPlace(proposal: Proposal): string[] {
  const { pattern, column, chance } = proposal;
  const [guess] = column;
  if (!guess || chance < LEAST_CHANCE.guess) return [];
  const css = (pattern.definition.rule && selectorOf(proposal)) || shortSelector(guess.first);
  return [`The likeliest place is ${css}${guess.text && `, with ${quote(guess.text)}`}.`];
}

function markingStep({ wrapper: { folder }, name }: RepairCase, { input, isSaved }: Situation): string {
  const onSnapshot = commandLine('record', folder, shortSnapshotName(name));
  if (isUrl(input)) return `To mark it: ${commandLine('record', folder, shown(input))}`;
  if (isSaved) return `To mark it, once ${name} is written: ${onSnapshot}`;
  return `To mark it: ${commandLine('snapshot', folder, input, '--name', shortSnapshotName(name))} && ${onSnapshot}`;
}

/** The choices for a pattern that stays unrepaired, one on each line. */
export function adviceFor(proposal: Proposal, repairCase: RepairCase, situation: Situation): string {
  const { pattern } = proposal;
  const { file, folder } = repairCase.wrapper;
  const { input, harmed } = situation;
  const mend = pattern.definition.rule
    ? `Change its rule in ${file}, and run: ${commandLine('learn', folder)}`
    : markingStep(repairCase, situation);
  const otherwise = harmed
    ? `If the older layout is gone: ${retiringCommand(repairCase, input, harmed)}`
    : `If the site no longer shows it, delete ${pattern.path} from ${file}.`;
  return [...likeliestPlace(proposal), mend, otherwise].join('\n');
}
