import { distinct } from '../base/collections.js';
import { namesOf } from '../learner/explain/selectors.js';
import { childElements, type ElementNode, elementOf } from '../page/tree.js';
import type { PatternDefinition } from '../wrapper/format.js';
import { compilePinned } from '../wrapper/pinned.js';
import type { Cell } from './cells.js';
import type { Proposal } from './proposal.js';

const LEVELS_NAMED = 4;
const MOST_RULES_TRIED = 3;

/** Selectors for a cell and its like, the sturdiest first: by its name, with an ancestor's, and by its place. */
function selectorsFor({ first, scope }: Cell): string[] {
  const element = elementOf(first);
  const above: ElementNode[] = [];
  for (let link = element.parent; link && link.order > scope.first.order; link = link.parent) above.push(link);
  const placed = (one: ElementNode): string[] =>
    namesOf(one).map((name) => `${name}:nth-child(${childElements(one.parent ?? one).indexOf(one) + 1})`);
  const below = (namesAbove: typeof namesOf): string[] =>
    above
      .slice(0, LEVELS_NAMED)
      .flatMap((ancestor, level) =>
        namesAbove(ancestor).flatMap((outer) =>
          namesOf(element).map((name) => `${outer}${level ? ' ' : ' > '}${name}`),
        ),
      );
  const named = [...namesOf(element), ...below(namesOf)];
  return distinct([...named.filter((css) => /[.#]/.test(css)), ...named, ...placed(element), ...below(placed)]);
}

function givesColumn(rule: PatternDefinition['rule'], { pattern, column }: Proposal): boolean {
  const elect = compilePinned({ ...pattern, definition: { ...pattern.definition, rule } });
  const found = distinct(column.map(({ scope }) => scope)).flatMap((scope) => elect(scope));
  return (
    found.length === column.length &&
    found.every(({ first, text }, index) =>
      pattern.isRecord ? first === column[index]?.first : text === column[index]?.text,
    )
  );
}

/** A CSS selector that gives exactly the proposed instances, if a plain one does. */
export function selectorOf(proposal: Proposal): string | undefined {
  const [cell] = proposal.column;
  return cell && selectorsFor(cell).find((css) => givesColumn({ css }, proposal));
}

/**
 * The rules that give a pinned pattern's new place. Its author's own selector always stays, so only one in CSS can be
 * widened.
 */
export function rulesFor(proposal: Proposal): PatternDefinition['rule'][] {
  const { rule } = proposal.pattern.definition;
  const [cell] = proposal.column;
  if (givesColumn(rule, proposal)) return [rule];
  if (!cell || rule?.css === undefined) return [];
  return selectorsFor(cell)
    .map((css) => ({ css: `${rule.css}, ${css}` }))
    .filter((widened) => givesColumn(widened, proposal))
    .slice(0, MOST_RULES_TRIED);
}
