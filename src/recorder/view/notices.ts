import { messageOf, WrapwrightError } from '../../base/problem.js';
import { reasonOf } from '../../browser/patience.js';
import type { Revision } from '../../jobs/draft/draft.js';
import type { Fault } from '../../learner/marks/marks.js';
import { closest, elementOf } from '../../page/tree.js';
import { kindOf } from '../../structure/kinds.js';
import { parentOf } from '../editing/edits.js';
import { attributeOffered, type Intent } from '../editing/intent.js';
import { controlAt } from '../editing/paging.js';

/** What the panel says about the last thing that was done. */
export interface Notice {
  tone: 'info' | 'warn' | 'bad';
  title: string;
  text?: string | undefined;
  /** Buttons, each with the panel's command that it gives. */
  offers?: { label: string; name: string; value?: string }[];
}

const UNDO = { label: 'Undo', name: 'undo' };
const AS_NEW_FIELD = { label: 'Make it a new field', name: 'as-new-field' };
const INSTEAD = { label: 'Use this one instead', name: 'instead' };
const WHOLE_LIST = { label: 'Take the whole list', name: 'whole-list' };
const AS_LIST = { label: 'Make it a list', name: 'many', value: 'true' };

export const NEEDS_BROWSER: Notice = {
  tone: 'info',
  title: 'A browser is needed for this',
  text: 'It is not in the HTML that the server sends, so the wrapper now has "render: true".',
  offers: [UNDO],
};

export function noticeOfError(error: unknown): Notice {
  const [problem] = error instanceof WrapwrightError ? error.problems : [];
  if (!problem) return { tone: 'bad', title: 'That did not work', text: reasonOf(messageOf(error)) };
  const place = problem.place?.line ? `${problem.place.file}:${problem.place.line}. ` : '';
  return { tone: 'bad', title: problem.message, text: place + (problem.next ?? '') };
}

function conflictNotice({ code, pattern, message }: Fault, intent: Intent): Notice {
  const isMark = intent.kind === 'mark';
  const hasRival = isMark && code === 'examples-conflict' && !intent.pattern.many;
  const offers = [...(isMark ? [AS_NEW_FIELD] : []), ...(hasRival ? [INSTEAD, AS_LIST] : []), UNDO];
  const title =
    code === 'example-outside-parent' ? 'This is outside the record' : 'This conflicts with an earlier mark';
  return { tone: 'warn', title, text: `${pattern}: ${message}`, offers };
}

/** The usual slip is to click the next field while the last one is still chosen. */
function isOddOneOut(intent: Intent, { marks }: Revision): boolean {
  if (intent.kind !== 'mark' || intent.replaces) return false;
  const earlier = marks.get(intent.pattern.path)?.positives.flatMap(({ places }) => places) ?? [];
  return earlier.length > 0 && earlier.every(({ first }) => kindOf(elementOf(first)) !== kindOf(intent.spot.element));
}

/** What a mark has brought about that its outlines do not show. */
export function noticeOfMark(intent: Intent, path: string, before: Revision, after: Revision): Notice | undefined {
  const isNew = (fault: Fault): boolean =>
    !before.faults.some(({ pattern, message }) => pattern === fault.pattern && message === fault.message);
  const fault = after.faults.find(isNew);
  if (fault) return conflictNotice(fault, intent);
  if (after.definition.render && !before.definition.render) return NEEDS_BROWSER;
  if (isOddOneOut(intent, before))
    return { tone: 'info', title: 'This looks unlike the earlier marks', offers: [AS_NEW_FIELD, UNDO] };
  if (intent.kind !== 'add') return undefined;
  const offered = intent.spot.attribute ? undefined : attributeOffered(intent.spot);
  const isInList = after.definition.patterns?.[path]?.many;
  const offers = [
    ...(isInList ? [WHOLE_LIST] : []),
    ...(offered ? [{ label: `Take its ${offered.attribute} too`, name: 'take-attribute' }] : []),
    ...(closest(intent.spot.element, ({ tag }) => tag === 'a') ? [{ label: 'Follow', name: 'follow-last' }] : []),
    ...(!isInList && !parentOf(path) && controlAt(intent.spot) ? [{ label: 'Next page', name: 'next-last' }] : []),
  ];
  const what = offered?.element.tag === 'a' ? 'This is a link' : offered ? 'This has a picture or a value' : undefined;
  const title = what ?? (isInList ? 'This stands in a list' : 'This is a control');
  return offers.length ? { tone: 'info', title, offers } : undefined;
}

/** Asks where a mark belongs that was made on another template. */
export function noticeOfOtherTemplate({ name }: Revision): Notice {
  return {
    tone: 'warn',
    title: `This page is unlike those of ${name}`,
    text: 'Nothing is marked yet. Pages of another kind need a wrapper of their own.',
    offers: [
      { label: 'Mark in a new wrapper', name: 'held', value: 'new' },
      { label: `Mark in ${name}`, name: 'held', value: 'same' },
    ],
  };
}
