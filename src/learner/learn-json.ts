import { jsonOf } from '../page/json/embedded.js';
import { type Span, spanOf } from '../page/span.js';
import type { Page } from '../page/tree.js';
import type { Task } from './learn-pattern.js';
import type { Mark } from './marks/marks.js';

/** A pattern's task as one for what is seen and one for JSON, since no rule can serve both. */
export function tasksByMedium(task: Task): { task: Task; json: true | undefined }[] {
  const { marks, scopes, neighbours } = task;
  const marked = new Set([...marks.positives, ...marks.negatives].map(({ page }) => page).concat([...marks.complete]));
  if (![...marked].some(({ isJson }) => isJson)) return [{ task, json: undefined }];
  return [false, true].flatMap((isJson) => {
    const isOwn = (page: Page): boolean => page.isJson === isJson;
    const own = (list: readonly Mark[]): Mark[] => list.filter(({ page }) => isOwn(page));
    const inMedium = (scope: Span): Span[] => {
      const { page, parent } = scope.first;
      if (isOwn(page)) return [scope];
      return isJson && !parent && marked.has(jsonOf(page)) ? [spanOf(jsonOf(page).root)] : [];
    };
    const ownMarks = {
      positives: own(marks.positives),
      negatives: own(marks.negatives),
      complete: new Set([...marks.complete].filter(isOwn)),
      listed: marks.listed,
    };
    const part = { ...task, marks: ownMarks, scopes: scopes.flatMap(inMedium), neighbours: own(neighbours) };
    return ownMarks.positives.length ? [{ task: part, json: isJson || undefined }] : [];
  });
}
