import { absence, lostRecords } from './signals/absence.js';
import type { Case, Signal } from './signals/case.js';
import { foreignRecords, knownValueMissed, labelChange, swappedValues, weakVote } from './signals/places.js';
import { sameEverywhere, shapeChange } from './signals/values.js';

export { USUAL_FILL } from './signals/absence.js';

/** The plainest first. */
const SIGNALS = [
  absence,
  lostRecords,
  foreignRecords,
  shapeChange,
  sameEverywhere,
  labelChange,
  swappedValues,
  knownValueMissed,
  weakVote,
];

/** The most telling sign that a pattern is broken or about to be, if there is one. */
export function signalOf(one: Case): Signal | undefined {
  let early: Signal | undefined;
  for (const look of SIGNALS) {
    const signal = look(one);
    if (signal && !signal.isEarly) return signal;
    early ??= signal;
  }
  return early;
}
