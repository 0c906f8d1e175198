import { existsSync } from 'node:fs';
import * as z from 'zod';
import { parseYamlFile } from '../base/yaml-file.js';
import { readText, writeAtomically } from '../disk/files.js';

const VERSION = 1;

const alerts = z.array(
  z.object({
    subject: z.string(),
    state: z.string(),
    previous: z.string().optional(),
    details: z.array(z.string()),
    time: z.string(),
  }),
);

const schema = z.object({
  version: z.literal(VERSION),
  /** Subjects that are not healthy. `id` is a hash, as a subject's name may be cut short or hold a token. */
  troubled: z.array(z.object({ id: z.string(), subject: z.string(), state: z.string() })),
  /** Hashes of the findings that have been announced. */
  findings: z.array(z.string()),
  /** What each channel has yet to deliver. */
  pending: z.object({ webhook: alerts, mail: alerts }),
});

export type AlertState = z.infer<typeof schema>;

export function readAlertState(file: string): AlertState {
  // A CI step may create the file with `touch`.
  const text = existsSync(file) ? readText(file) : '';
  if (text.trim()) return parseYamlFile(text, file, { schema, version: VERSION }).value;
  return { version: VERSION, troubled: [], findings: [], pending: { webhook: [], mail: [] } };
}

export function writeAlertState(file: string, state: AlertState): void {
  writeAtomically(file, `${JSON.stringify(state, null, 2)}\n`);
}
