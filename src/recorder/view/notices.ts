import { messageOf, WrapwrightError } from '../../base/problem.js';
import { reasonOf } from '../../browser/patience.js';
import type { Revision } from '../../jobs/draft/draft.js';
import type { Fault } from '../../learner/marks/marks.js';
import { elementOf } from '../../page/tree.js';
import { kindOf } from '../../structure/kinds.js';
import { attributeOffered, type Intent } from '../editing/intent.js';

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
const AS_LIST = { label: 'Make it a list', name: 'many', value: 'true' };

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
export function noticeOfMark(intent: Intent, before: Revision, after: Revision): Notice | undefined {
  const isNew = (fault: Fault): boolean =>
    !before.faults.some(({ pattern, message }) => pattern === fault.pattern && message === fault.message);
  const fault = after.faults.find(isNew);
  if (fault) return conflictNotice(fault, intent);
  if (after.definition.render && !before.definition.render) {
    const text = 'It is not in the HTML that the server sends, so the wrapper now has "render: true".';
    return { tone: 'info', title: 'A browser is needed for this', text, offers: [UNDO] };
  }
  if (isOddOneOut(intent, before))
    return { tone: 'info', title: 'This looks unlike the earlier marks', offers: [AS_NEW_FIELD, UNDO] };
  const offered = intent.kind === 'add' && !intent.spot.attribute && attributeOffered(intent.spot);
  if (!offered) return undefined;
  const offers = [{ label: `Take its ${offered.attribute} too`, name: 'take-attribute' }];
  return {
    tone: 'info',
    title: offered.element.tag === 'a' ? 'This is a link' : 'This has a picture or a value',
    offers,
  };
}
