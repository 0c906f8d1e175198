import { distinct } from '../base/collections.js';
import type { Problem } from '../base/problem.js';
import { count, quote } from '../base/wording.js';
import { mostDoubtful, restsOnPosition } from '../learner/explain/advice.js';
import { shortSelector } from '../learner/explain/selectors.js';
import { signatureOf } from '../learner/rules/signature.js';
import { describeNode, lineOf } from '../page/markup.js';
import type { Span } from '../page/span.js';
import { textOfRun } from '../page/text.js';
import type { PageNode } from '../page/tree.js';
import type { WrapperFolder } from '../store/wrapper-folder.js';
import { kindClasses } from '../structure/kinds.js';
import { compileWrapper, instancesOf, type Match } from '../wrapper/match.js';
import { allPatterns, isGroup, type Pattern } from '../wrapper/patterns.js';
import type { FolderLearning } from './learn.js';

const VALUES_SHOWN = 3;
const LONGEST_SHOWN = 32;

interface Advice {
  /** A line for each pattern, with what it finds on the snapshots. */
  findings: string[];
  /** Weak filters, and the one node whose marking would help most. */
  hints: Problem[];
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
  const message = `${pattern.path} rests on position or generated names alone, so a small change to the site may break it.`;
  return [
    {
      code: 'weak-filter',
      message,
      next: 'Keep it under `wrapwright check`, or mark an example that has a label or a lasting name.',
    },
  ];
}

/** A record that holds several of two of its single fields is a group of records, and loses all but the first. */
function isTooLarge(pattern: Pattern, matches: readonly Match[]): boolean {
  const [record] = instancesOf(matches, pattern.path);
  const repeats = ({ pattern: field, found: [one], scope }: Match): boolean =>
    one !== undefined && !field.many && !field.isRecord && hasCousin(one.first, scope);
  return pattern.many && (record?.children.filter(repeats).length ?? 0) > 1;
}

function hasCousin(node: PageNode, scope: Span): boolean {
  const nodes = node.page.nodes.slice(scope.first.order, scope.last.last + 1);
  const isAlike = (other: PageNode): boolean =>
    other.tag === node.tag && signatureOf(other, scope) === signatureOf(node, scope);
  return (
    kindClasses(node.parent ?? node).length > 0 && nodes.some((other) => other.parent !== node.parent && isAlike(other))
  );
}

/** What a person should know after learning. */
export function advise(wrapper: WrapperFolder, learning: FolderLearning): Advice {
  const { definition } = wrapper;
  const patterns = allPatterns(definition).filter((pattern) => !isGroup(pattern));
  const match = compileWrapper({ definition, learned: learning.learned });
  const pages = [...learning.snapshots.pages];
  const matches = pages.flatMap(([, page]) => match(page));
  const width = Math.max(0, ...patterns.map(({ path }) => path.length));
  const hints: Problem[] = patterns.flatMap((pattern) =>
    weaknessOf(pattern, learning).map((problem) => ({ ...problem, place: wrapper.placeOf(pattern.keyPath) })),
  );
  for (const { path, keyPath } of patterns.filter((pattern) => isTooLarge(pattern, matches))) {
    const message = `Each ${path} seems to hold several records, and gives only the first.`;
    const next = 'Move the fields that repeat into a pattern of their own with "many: true", inside this one.';
    hints.push({ code: 'record-too-large', place: wrapper.placeOf(keyPath), message, next });
  }
  if (learning.learned.needsRendering && !definition.render) {
    const message = 'The filters go by how text looks, which only a browser knows.';
    hints.push({ code: 'needs-rendering', place: { file: wrapper.file }, message, next: 'Set "render: true".' });
  }
  const doubt = mostDoubtful(matches, learning.marks);
  if (doubt) {
    const { first, last, text } = doubt.tally;
    const [name] = pages.find(([, page]) => page.html === first.page.html) ?? [];
    const where = `${describeNode(first)} on ${name}, line ${lineOf(first)}`;
    const pointer = doubt.pattern.isRecord
      ? `select: ${JSON.stringify(shortSelector(first))}`
      : `value: ${quote(text, 300)}`;
    hints.push({
      code: 'doubt',
      place: wrapper.placeOf(doubt.pattern.keyPath),
      message: `Is ${quote(text || textOfRun(first, last))} a ${doubt.pattern.path}? It is in ${where}, and the voters disagree on it.`,
      next: `Add it to "examples" if so, or else to "negatives": { page: ${name}, ${pointer} }`,
    });
  }
  return {
    findings: patterns.map((pattern) => `${pattern.path.padEnd(width)}  ${findingOf(pattern, matches)}`),
    hints,
  };
}
