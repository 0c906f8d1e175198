import { distinct } from '../base/collections.js';
import type { Problem } from '../base/problem.js';
import { count, quote } from '../base/wording.js';
import { mostDoubtful, restsOnPosition } from '../learner/explain/advice.js';
import { shortSelector } from '../learner/explain/selectors.js';
import { describeNode, lineOf } from '../page/markup.js';
import { textOfRun } from '../page/text.js';
import type { WrapperFolder } from '../store/wrapper-folder.js';
import { instancesOf, type Match } from '../wrapper/match.js';
import { allPatterns, isGroup, type Pattern } from '../wrapper/patterns.js';
import { doubtsOf } from './approve.js';
import type { FolderLearning } from './learn.js';

const VALUES_SHOWN = 3;
const LONGEST_SHOWN = 32;

interface Advice {
  /** A line for each pattern, with what it finds on the snapshots. */
  findings: string[];
  /** Weak filters, and the one node whose marking would help most. */
  hints: Problem[];
  /** Why the data of the snapshots may be wrong. While there are any, it is not approved. */
  doubts: Problem[];
}

/** Addresses differ at their ends. */
function tellingPart(text: string): string {
  return /^https?:/.test(text) && text.length > LONGEST_SHOWN ? `…${text.slice(1 - LONGEST_SHOWN)}` : text;
}

function findingOf(pattern: Pattern, matches: readonly Match[]): string {
  const found = instancesOf(matches, pattern.path);
  if (pattern.isRecord || !found.length) return count(found.length, pattern.isRecord ? 'record' : 'value');
  const texts = distinct(found.map(({ text }) => text));
  const shown = texts.slice(0, VALUES_SHOWN).map((text) => quote(tellingPart(text), LONGEST_SHOWN));
  return `${count(found.length, 'value')}: ${shown.join(', ')}${texts.length > shown.length ? ', …' : ''}`;
}

function weaknessOf(pattern: Pattern, { learned, marks }: FolderLearning): Omit<Problem, 'place'>[] {
  if (pattern.definition.rule) return [];
  const filters = learned.patterns[pattern.path]?.filters ?? [];
  const hasExamples = pattern.definition.examples?.length || marks.get(pattern.path)?.positives.length;
  if (!hasExamples) {
    return [
      {
        code: 'no-examples',
        message: `${pattern.path} has no example, so it finds nothing.`,
        next: 'Add one with "value" or "select".',
      },
    ];
  }
  if (!filters.some(restsOnPosition)) return [];
  const message = `${pattern.path} relies on position or generated names alone, so a small change to the site may break it.`;
  return [
    {
      code: 'weak-filter',
      message,
      next: 'Check the site regularly, or mark an example that has a label or a stable class name.',
    },
  ];
}

/** What a person should know after learning. */
export function advise(wrapper: WrapperFolder, learning: FolderLearning): Advice {
  const { definition } = wrapper;
  const patterns = allPatterns(definition).filter((pattern) => !isGroup(pattern));
  const pages = [...learning.snapshots.pages];
  const matches = [...learning.matches.values()].flat();
  const width = Math.max(0, ...patterns.map(({ path }) => path.length));
  const hints: Problem[] = patterns.flatMap((pattern) =>
    weaknessOf(pattern, learning).map((problem) => ({ ...problem, place: wrapper.placeOf(pattern.keyPath) })),
  );
  const doubts = doubtsOf(wrapper, learning);
  if (learning.learned.needsRendering && !definition.render) {
    const message = 'The filters go by how text looks, which only a browser knows.';
    hints.push({ code: 'needs-rendering', place: { file: wrapper.file }, message, next: 'Set "render: true".' });
  }
  const doubt = mostDoubtful(matches, learning.marks);
  if (doubt && !doubts.length) {
    const { first, last, text } = doubt.tally;
    const [name] = pages.find(([, page]) => page.html === first.page.html) ?? [];
    const where = `${describeNode(first)} on ${name}, line ${lineOf(first)}`;
    const pointer = doubt.pattern.isRecord
      ? `select: ${JSON.stringify(shortSelector(first))}`
      : `value: ${quote(text, 300)}`;
    hints.push({
      code: 'doubt',
      place: wrapper.placeOf(doubt.pattern.keyPath),
      message: `Does ${quote(text || textOfRun(first, last))} belong to ${doubt.pattern.path}? It is in ${where}, and the voters disagree on it.`,
      next: `Add it to "examples" if so, or else to "negatives": { page: ${name}, ${pointer} }`,
    });
  }
  return {
    findings: patterns.map((pattern) => `${pattern.path.padEnd(width)}  ${findingOf(pattern, matches)}`),
    hints,
    doubts,
  };
}
