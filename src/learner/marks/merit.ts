import { sum } from '../../base/collections.js';

/** What a reason counts for, where several places hold the same value. */
export const MERITS = { strong: 1.5, fair: 1, slight: 0.4 };

/** Each reason is true or false, or says how far it holds. */
type Reasons = Partial<Record<keyof typeof MERITS, (boolean | number)[]>>;

export const weigh = ({ strong = [], fair = [], slight = [] }: Reasons): number =>
  MERITS.strong * sum(strong.map(Number)) +
  MERITS.fair * sum(fair.map(Number)) +
  MERITS.slight * sum(slight.map(Number));
