import { Option } from 'commander';
import type { Observations } from '../alerts/alerts.js';
import { count } from '../base/wording.js';
import { say, sayProblem } from './terminal.js';

export function alertsOption(): Option {
  return new Option(
    '--alerts <state-file>',
    'send what is new since the last run to WRAPWRIGHT_WEBHOOK_URL, or by WRAPWRIGHT_SMTP_URL to WRAPWRIGHT_MAIL_TO',
  );
}

/**
 * Checks the settings of `--alerts`, so call it before the work. The function that it gives sends what the run saw;
 * a failed delivery is said on stderr and makes the exit code 1. Without the option there is no function.
 */
export async function prepareAlerts(
  stateFile: string | undefined,
): Promise<((seen: Observations) => Promise<void>) | undefined> {
  if (stateFile === undefined) return undefined;
  const { Alerts } = await import('../alerts/alerts.js');
  const alerts = new Alerts(stateFile);
  return async (seen) => {
    const { sent, problems } = await alerts.send(seen);
    for (const { channel, alerts: amount } of sent) say(`Sent ${count(amount, 'alert')} by ${channel}.`);
    for (const problem of problems) sayProblem(problem);
    if (problems.length) process.exitCode = 1;
  };
}
