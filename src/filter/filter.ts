import * as z from 'zod';
import { CORE_XPATH } from './core-xpath.js';
import { regExpSchema } from './cut.js';
import { decisionTreeSchema } from './decision-tree.js';
import { shapeSchema } from './shape.js';

const voterShape = {
  cut: regExpSchema.optional().describe('Takes its first group out of the text.'),
  split: z.string().min(1).optional().describe('Splits the text into several instances.'),
  weight: z.number().positive().optional().describe('What its vote counts for, if not 1.'),
};

const ruleSchema = z.strictObject({
  path: z.string().regex(CORE_XPATH, 'This is not a path of child steps with at most one //'),
  tree: decisionTreeSchema.describe('Says yes or no to each node that the path selects.'),
  line: z.boolean().optional().describe('The instance is the line that the node starts.'),
  ...voterShape,
});

const dataVoterSchema = z.strictObject({
  data: z.string().describe('A JSON-LD or microdata property, a <meta> name, or <title>.'),
  ...voterShape,
});

export const filterSchema = z.strictObject({
  voters: z.array(z.union([ruleSchema, dataVoterSchema])).min(1),
  json: z
    .boolean()
    .optional()
    .describe('It reads JSON: an answer, or what a page holds in its scripts or has fetched.'),
  run: z.boolean().optional().describe('Each instance is a run of siblings, up to the start of the next.'),
  until: z
    .array(z.string())
    .optional()
    .describe('A bare text goes on through its inline markup, up to an element with one of these tags or .classes.'),
  unclipped: z.boolean().optional().describe('A text that ends in an ellipsis is completed from an attribute.'),
  hidden: z.boolean().optional().describe('Hidden nodes are candidates too.'),
  struck: z.boolean().optional().describe('Text that is struck through is a candidate too.'),
  notes: z
    .boolean()
    .optional()
    .describe('Table rows that are a total, span the table or repeat its header are candidates too.'),
  shape: shapeSchema.optional().describe('What a value must look like when the vote is weak.'),
  key: z
    .string()
    .optional()
    .describe('The label of the examples, or the text of their link. A candidate with another is rejected.'),
  caption: z.string().optional().describe('The label that follows the examples. A candidate with another is rejected.'),
  site: z.string().optional().describe('The site that the examples link to. A link to another is rejected.'),
  otherColumns: z.array(z.string()).optional().describe('The headers of the columns that the examples were not in.'),
  traits: z.array(z.string()).optional().describe('How the examples are marked up. Other markup is a reason to doubt.'),
  never: z.array(z.string()).optional().describe('Texts that stood beside the examples, and are no value.'),
});

/** The paper's extraction rule: a CoreXPath expression and an attribute classifier. */
export type Rule = z.infer<typeof ruleSchema>;
export type DataVoter = z.infer<typeof dataVoterSchema>;
export type Voter = Rule | DataVoter;

/** Maps a parent instance to instances. One is learned for each cluster of examples. */
export type Filter = z.infer<typeof filterSchema>;
