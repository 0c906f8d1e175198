import { isTaken } from '../filter/tally.js';
import type { Election } from '../filter/vote.js';
import { jsonOf } from '../page/json/embedded.js';
import { spanOf } from '../page/span.js';

/** What a person sees comes first. Only a page on which that gives nothing has its scripts read. */
export function orInJson(seen: Election, inJson: Election): Election {
  return (scope) => {
    const { page, parent } = scope.first;
    if (page.isJson) return inJson(scope);
    const tallies = seen(scope);
    if (parent || tallies.some(isTaken)) return tallies;
    const found = inJson(spanOf(jsonOf(page).root));
    return found.length ? found : tallies;
  };
}
