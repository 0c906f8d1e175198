import type { Alert } from './message.js';

export const DELIVERY_TIMEOUT_MS = 15_000;
/** After this many messages in a row, the fault is the channel's and not theirs. */
const MOST_FAILURES_IN_A_ROW = 20;

export interface Delivery {
  /** A message is `refused` for what it holds, and has `failed` for a reason that may pass. */
  outcome: 'sent' | 'refused' | 'failed' | 'down';
  /** In our own words: a webhook's path is its secret, and a server may echo what it was sent. */
  fault?: string | undefined;
}

export interface Channel {
  name: 'webhook' | 'mail';
  /** Whether one message can hold these. */
  fits(alerts: readonly Alert[]): boolean;
  send(alerts: readonly Alert[]): Promise<Delivery>;
}

/** A message that is not split any further, with what came of it. */
export interface Attempt extends Delivery {
  alerts: readonly Alert[];
}

function messagesOf(alerts: readonly Alert[], { fits }: Channel): Alert[][] {
  const messages: Alert[][] = [];
  for (const alert of alerts) {
    const last = messages.at(-1);
    if (last && fits([...last, alert])) last.push(alert);
    else messages.push([alert]);
  }
  return messages;
}

/** Sends in order. A message that is not taken is halved, so that one alert cannot keep the others back. */
export async function* deliver(alerts: readonly Alert[], channel: Channel): AsyncGenerator<Attempt> {
  const queue = messagesOf(alerts, channel);
  let failures = 0;
  for (let message = queue.shift(); message; message = queue.shift()) {
    const delivery = await channel.send(message);
    failures = delivery.outcome === 'sent' ? 0 : failures + 1;
    const isDown = delivery.outcome === 'down' || failures === MOST_FAILURES_IN_A_ROW;
    const half = Math.floor(message.length / 2);
    if (failures && half && !isDown) queue.unshift(message.slice(0, half), message.slice(half));
    else yield { ...delivery, ...(isDown && { outcome: 'down' }), alerts: message };
    if (isDown) return;
  }
}
