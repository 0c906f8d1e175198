import { count, shorten } from '../../base/wording.js';
import {
  headlineOf,
  type NextStep,
  nextSteps,
  OTHER_TESTS,
  type SpecOutcome,
  type SpecRun,
  type Status,
  troubledSpecs,
  warningsOf,
} from './run.js';

// GitHub drops a summary of more than 1 MiB.
const MOST_WRAPPERS = 200;
const MOST_FAILURES = 30;
const MOST_CHANGES = 10;
const LONGEST_CELL = 300;

const MARKS: Record<Status, string> = { failed: '❌', flaky: '⚠️', passed: '✅', skipped: '➖' };

/** A code span, where Markdown makes no tag, link or mention of a page's text. */
function literal(text: string | undefined): string {
  if (!text) return '';
  const line = shorten(text.replace(/\s+/g, ' '), LONGEST_CELL);
  const fence = '`'.repeat(Math.max(0, ...(line.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  return `${fence} ${line} ${fence}`;
}

/** A table is cut into cells before code spans are read, so a bar needs an escape, and so does what would undo it. */
const cell = (text: string | undefined): string =>
  literal(text).replace(/\\*\|/g, (bar) => `${bar.slice(0, -1).repeat(2)}\\|`);

function markdownTable(headers: string[], rows: string[][]): string {
  return [headers, headers.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |`).join('\n');
}

function more(total: number, most: number, what: string): string[] {
  return total > most ? [`And ${count(total - most, `more ${what}`)}.`] : [];
}

function failureOf([{ title, status, changes, errors }, wrapper]: [SpecOutcome, string]): string[] {
  const rows = changes
    .slice(0, MOST_CHANGES)
    .map(({ where, note, expected, received }) => [`${cell(where)} ${cell(note)}`, cell(expected), cell(received)]);
  return [
    `### ${MARKS[status]} ${literal(wrapper)} ${literal(title)}`,
    rows.length ? markdownTable(['Where', 'Expected', 'Received'], rows) : literal(errors[0]),
    ...more(changes.length, MOST_CHANGES, 'change'),
  ];
}

/** Advice without a command may quote a page. A command is indented as code, so that it can be copied whole. */
function stepOf({ wrapper, advice, command }: NextStep): string {
  return `${literal(wrapper)} ${command ? `${advice.replace(/[^\p{L}\p{N} ,.']/gu, '\\$&')}:\n\n    ${command}` : literal(advice)}`;
}

/** The run as Markdown, for the job summary of GitHub Actions. */
export function specsSummary(run: SpecRun): string {
  const troubled = [...troubledSpecs(run)];
  const rows = run.wrappers.slice(0, MOST_WRAPPERS).map(({ wrapper, status, specs }) => {
    const passed = specs.filter((spec) => spec.status === 'passed').length;
    const isEmpty = status === 'passed' && specs.some(({ empty }) => empty);
    return [
      cell(wrapper ?? OTHER_TESTS),
      isEmpty ? `${MARKS.flaky} empty page` : `${MARKS[status]} ${status}`,
      `${passed} of ${specs.length}`,
    ];
  });
  const warnings = warningsOf(run).map(({ wrapper, title, text }) => [wrapper, title, text].map(cell));
  const blocks = [
    `## Wrapwright: ${headlineOf(run)}`,
    ...nextSteps(run).slice(0, MOST_FAILURES).map(stepOf),
    ...run.errors.slice(0, MOST_FAILURES).map(literal),
    ...(rows.length ? [markdownTable(['Wrapper', 'Result', 'Specs passed'], rows)] : []),
    ...more(run.wrappers.length, MOST_WRAPPERS, 'wrapper'),
    ...troubled.slice(0, MOST_FAILURES).flatMap(failureOf),
    ...more(troubled.length, MOST_FAILURES, 'failure'),
    ...(warnings.length ? [markdownTable(['Wrapper', 'Spec', 'Warning'], warnings.slice(0, MOST_FAILURES))] : []),
    ...more(warnings.length, MOST_FAILURES, 'warning'),
  ];
  return `${blocks.join('\n\n')}\n\n`;
}
