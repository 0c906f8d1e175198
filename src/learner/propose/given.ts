import { absoluteUrl } from '../../page/urls.js';
import { textKey } from '../../text/spaces.js';
import { leavesOf } from './examples.js';
import { takeName } from './naming.js';
import type { Proposal } from './proposal.js';

/** A field that a person has named, such as `boot.cost`, and pasted values for. */
export interface Given {
  path: string;
  values: readonly string[];
}

/** Whether a proposal finds the first pasted value, whole or as most of a text. */
export function holds(proposal: Proposal, { values: [value = ''] }: Given): boolean {
  const key = textKey(value);
  return leavesOf(proposal).some(({ cells, attribute }) =>
    cells
      .flat()
      .some(({ text, first }) =>
        attribute
          ? text === absoluteUrl(first, value)
          : textKey(text).includes(key) && textKey(text).length <= key.length + 2,
      ),
  );
}

/** The proposals that add to the given fields. A list that holds given fields takes the name of their record. */
export function besideGiven(proposals: readonly Proposal[], given: readonly Given[]): Proposal[] {
  const taken = new Set(given.map(({ path }) => path.replace(/\..*/, '')));
  const kept = proposals.filter(
    (one) => one.fields || !given.some((field) => !field.path.includes('.') && holds(one, field)),
  );
  return kept.map((proposal) => {
    const name =
      proposal.fields &&
      given.find((field) => field.path.includes('.') && holds(proposal, field))?.path.replace(/\..*/, '');
    if (!name) return { ...proposal, name: takeName([proposal.name], taken) };
    const inner = given.flatMap((field) =>
      field.path.startsWith(`${name}.`) ? { ...field, path: field.path.slice(name.length + 1) } : [],
    );
    return { ...proposal, name, fields: besideGiven(proposal.fields ?? [], inner) };
  });
}
