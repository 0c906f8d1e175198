import * as z from 'zod';
import type { Span } from '../page/span.js';
import type { PageNode } from '../page/tree.js';
import { compileFeature, isFeature } from './features/features.js';

/** The candidate has no value for the feature. */
export const MISSING = '!missing';
/** It has none of the values that the tree lists. */
export const OTHER = '!other';

/** A verdict, or one feature with a subtree for each of its values. A branch that is not written says no. */
export type DecisionTree = boolean | { [feature: string]: { [value: string]: DecisionTree } };

export const decisionTreeSchema: z.ZodType<DecisionTree> = z.lazy(() =>
  z.union([
    z.boolean(),
    z
      .record(z.string().refine(isFeature, 'There is no such feature'), z.record(z.string(), decisionTreeSchema))
      .refine((tree) => Object.keys(tree).length === 1, 'A node of the tree tests one feature'),
  ]),
);

/** A test on the way through a tree, and how it came out. */
export interface Condition {
  feature: string;
  value: string;
  holds: boolean;
}

/** Gives the verdict, and adds the tests that decided it to `trace`. */
type Classifier = (node: PageNode, scope: Span, trace?: Condition[]) => boolean;

export function compileTree(tree: DecisionTree): Classifier {
  if (typeof tree === 'boolean') return () => tree;
  const [feature = '', { [OTHER]: other = false, ...listed } = {}] = Object.entries(tree)[0] ?? [];
  const read = compileFeature(feature);
  const branches = Object.entries(listed).map(([value, subtree]) => ({ value, classify: compileTree(subtree) }));
  const otherwise = compileTree(other);
  return (node, scope, trace) => {
    const values = read(node, scope);
    for (const { value, classify } of branches) {
      const holds = value === MISSING ? values.length === 0 : values.includes(value);
      trace?.push({ feature, value, holds });
      if (holds) return classify(node, scope, trace);
    }
    return otherwise(node, scope, trace);
  };
}

export function featuresIn(tree: DecisionTree): { feature: string; value: string }[] {
  return Object.entries(tree).flatMap(([feature, branches]) =>
    Object.entries<DecisionTree>(branches).flatMap(([value, subtree]) => [
      ...(value === OTHER ? [] : [{ feature, value }]),
      ...featuresIn(subtree),
    ]),
  );
}
