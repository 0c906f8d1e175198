/** What is seen of one option, each sign as a number. */
export type Signs = Readonly<Record<string, number | boolean>>;
export type Weights = Readonly<Record<string, number>>;

export interface Option<T> {
  option: T;
  signs: Signs;
}

/** The log-odds of an option. For a choice that may be declined, they are against choosing none. */
export function scoreOf(signs: Signs, weights: Weights): number {
  let score = 0;
  for (const [name, weight] of Object.entries(weights)) score += weight * Number(signs[name] ?? 0);
  return score;
}

/** The options with their scores, best first. */
export function ranked<T>(options: readonly Option<T>[], weights: Weights): (Option<T> & { score: number })[] {
  return options.map((one) => ({ ...one, score: scoreOf(one.signs, weights) })).sort((a, b) => b.score - a.score);
}

/** The best option, if it is likelier than none. */
export function chosen<T>(options: readonly Option<T>[], weights: Weights): T | undefined {
  const [best] = ranked(options, weights);
  return best && best.score > 0 ? best.option : undefined;
}
