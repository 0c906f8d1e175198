import * as z from 'zod';
import { shapeSchema } from '../filter/shape.js';

const share = z.number().min(0).max(1);
const amount = z.int().nonnegative();

const patternBaselineSchema = z.strictObject({
  instances: amount.describe('How many instances the snapshots have.'),
  fill: share.describe('The share of parent instances that have one, on the snapshot where it is lowest.'),
  vote: share.describe('The mean share of the vote, on the snapshot where it is lowest.'),
  shape: shapeSchema.optional().describe('What the values look like.'),
  outlines: z.array(z.string()).optional().describe('The few forms that all values have, such as £9.'),
  known: z.array(z.string()).optional().describe('The beginnings of some values.'),
  isUnique: z.boolean().optional().describe('No two records have the same value.'),
  labels: z.array(z.string()).optional().describe('The header or label that the values stand under, on each snapshot.'),
  turns: z.enum(['next', 'previous']).optional().describe('It is the link to this page of a list.'),
  isWhole: z.boolean().optional().describe('For a list of records: nothing else of their size stands among them.'),
  holders: z.array(z.string()).optional().describe('For a list: the elements that it stands in.'),
});

const layoutSchema = z.strictObject({
  landmarks: z.array(z.string()).describe('Named elements near the top of the tree, outside the lists.'),
  text: amount.describe('The characters of visible text outside the lists.'),
  listed: amount.describe('The characters of visible text inside them.'),
  password: z.boolean().optional().describe('The page shows a password field.'),
});

const templateSchema = z.strictObject({
  snapshots: z.array(z.string()),
  landmarks: z.array(z.string()).describe('Elements that all these snapshots have, and no other.'),
  fills: z.record(z.string(), share).describe('The fill of each pattern that these snapshots have.'),
});

/** What filters.yaml remembers of the snapshots, so that a page can be judged without them. */
export const baselineSchema = z.strictObject({
  layouts: z.record(z.string(), layoutSchema).describe('For each snapshot.'),
  patterns: z.record(z.string(), patternBaselineSchema),
  templates: z.array(templateSchema).optional().describe('The kinds of page, if the snapshots are of several.'),
});

export type Baseline = z.infer<typeof baselineSchema>;
export type PatternBaseline = z.infer<typeof patternBaselineSchema>;
export type Layout = z.infer<typeof layoutSchema>;
export type Template = z.infer<typeof templateSchema>;
