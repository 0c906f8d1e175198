import { createHash } from 'node:crypto';
import type { Problem } from '../base/problem.js';
import { count } from '../base/wording.js';
import type { Environment } from '../wrapper/access.js';
import { type Channel, channelsFrom } from './channels.js';
import { type Alert, HEALTHY, tidyDetails, tidyLine } from './message.js';
import { type AlertState, readAlertState, writeAlertState } from './state.js';

/** A channel that stays down keeps only its latest alerts, so that the state file stays small. */
const MOST_PENDING = 500;

/** How a wrapper or a page stands now. Give one for each subject. */
export interface SubjectState {
  subject: string;
  /** A verdict, or `error`. A subject that has not been seen before counts as having been `ok`. */
  state: string;
  details?: readonly string[];
}

export interface Finding {
  subject: string;
  /** What makes two findings the same, on whichever subject they are seen. Only its hash is kept. */
  key: string;
  /** What it is called, as in "shop.jsonl: new changes". By default, `finding`. */
  state?: string;
  details?: readonly string[];
}

/** What a run saw. Subjects that it leaves out keep their state. */
export interface Observations {
  states?: readonly SubjectState[];
  findings?: readonly Finding[];
}

interface AlertOutcome {
  sent: { channel: string; alerts: number }[];
  problems: Problem[];
}

/** Tells people what is new since the last run, by webhook and mail. */
export class Alerts {
  readonly #file: string;
  readonly #channels: Channel[];

  /** Refuses bad settings and a damaged state file at once, before a long run depends on them. */
  constructor(stateFile: string, environment: Environment = process.env) {
    this.#file = stateFile;
    this.#channels = channelsFrom(environment);
    readAlertState(stateFile);
  }

  /** Sends at most one message on each channel, with whatever an earlier run could not deliver there. */
  async send({ states = [], findings = [] }: Observations): Promise<AlertOutcome> {
    const state = readAlertState(this.#file);
    const time = new Date().toISOString();
    const news = [...noteChanges(state, states, time), ...noteFindings(state, findings, time)];
    for (const { name } of this.#channels) state.pending[name] = [...state.pending[name], ...news].slice(-MOST_PENDING);
    // Saved before sending, so that a crash may repeat an alert but cannot lose one.
    writeAlertState(this.#file, state);

    const outcome: AlertOutcome = { sent: [], problems: [] };
    for (const { name, deliver } of this.#channels) {
      const alerts = state.pending[name];
      if (!alerts.length) continue;
      const { sent, fault } = await deliver(alerts);
      if (sent) {
        outcome.sent.push({ channel: name, alerts: alerts.length });
        state.pending[name] = [];
        writeAlertState(this.#file, state);
      }
      if (fault) {
        const message = `Sending ${count(alerts.length, 'alert')} by ${name} failed${sent ? ' in part' : ''}: ${fault}.`;
        outcome.problems.push({
          code: 'alert-failed',
          message,
          next: sent ? 'Check the addresses.' : 'The next run tries again.',
        });
      }
    }
    return outcome;
  }
}

function idOf(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 16);
}

function noteChanges(stored: AlertState, states: readonly SubjectState[], time: string): Alert[] {
  const troubled = new Map(stored.troubled.map((entry) => [entry.id, entry]));
  const alerts: Alert[] = [];
  for (const { subject: name, state, details } of states) {
    const [id, subject] = [idOf(name), tidyLine(name)];
    const previous = troubled.get(id)?.state ?? HEALTHY;
    if (state === previous) continue;
    if (state === HEALTHY) troubled.delete(id);
    else troubled.set(id, { id, subject, state });
    alerts.push({ subject, state, previous, details: tidyDetails(details), time });
  }
  stored.troubled = [...troubled.values()];
  return alerts;
}

function noteFindings(stored: AlertState, findings: readonly Finding[], time: string): Alert[] {
  const known = new Set(stored.findings);
  const alerts: Alert[] = [];
  for (const { subject, key, state = 'finding', details } of findings) {
    const id = idOf(key);
    if (known.has(id)) continue;
    known.add(id);
    alerts.push({ subject: tidyLine(subject), state, details: tidyDetails(details), time });
  }
  stored.findings = [...known];
  return alerts;
}
