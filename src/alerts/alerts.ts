import { createHash } from 'node:crypto';
import type { Problem } from '../base/problem.js';
import { count } from '../base/wording.js';
import type { Environment } from '../wrapper/access/access.js';
import { channelsFrom } from './channels.js';
import { type Attempt, type Channel, deliver } from './delivery.js';
import { type Alert, HEALTHY, headline, tidyDetails, tidyLine } from './message.js';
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

  /** Sends the news on each channel, after whatever an earlier run could not deliver there. */
  async send({ states = [], findings = [] }: Observations): Promise<AlertOutcome> {
    const state = readAlertState(this.#file);
    const time = new Date().toISOString();
    const news = [...noteChanges(state, states, time), ...noteFindings(state, findings, time)];
    for (const { name } of this.#channels) state.pending[name] = [...state.pending[name], ...news].slice(-MOST_PENDING);
    // Saved before sending, so that a crash may repeat an alert but cannot lose one.
    writeAlertState(this.#file, state);

    const outcome: AlertOutcome = { sent: [], problems: [] };
    for (const channel of this.#channels) {
      const { name } = channel;
      const attempts: Attempt[] = [];
      const settle = (alerts: readonly Alert[]): void => {
        state.pending[name] = state.pending[name].filter((alert) => !alerts.includes(alert));
        writeAlertState(this.#file, state);
      };
      for await (const attempt of deliver(state.pending[name], channel)) {
        attempts.push(attempt);
        if (attempt.outcome === 'sent') settle(attempt.alerts);
      }
      const sent = alertsThatWere('sent', attempts).length;
      // While a channel takes nothing, its settings may be at fault, and no alert is given up.
      const givenUp = sent ? alertsThatWere('refused', attempts) : [];
      if (givenUp.length) settle(givenUp);
      if (sent) outcome.sent.push({ channel: name, alerts: sent });
      const fault = attempts.findLast((attempt) => attempt.fault)?.fault;
      if (fault) outcome.problems.push(failure(name, fault, { sent, left: state.pending[name].length, givenUp }));
    }
    return outcome;
  }
}

function alertsThatWere(outcome: Attempt['outcome'], attempts: readonly Attempt[]): Alert[] {
  return attempts.flatMap((attempt) => (attempt.outcome === outcome ? attempt.alerts : []));
}

function failure(
  channel: string,
  fault: string,
  { sent, left, givenUp }: { sent: number; left: number; givenUp: readonly Alert[] },
): Problem {
  const alerts = count(sent + left + givenUp.length, 'alert');
  const steps = [
    ...givenUp.map((alert) => `This one is not sent again: ${headline(alert)}`),
    ...(left ? ['The next run tries again.'] : []),
  ];
  return {
    code: 'alert-failed',
    message: `Sending ${alerts} by ${channel} failed${sent ? ' in part' : ''}: ${fault}.`,
    next: steps.join('\n') || 'Check the addresses.',
  };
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
