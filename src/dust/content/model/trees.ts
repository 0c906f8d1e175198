/** A leaf's log-odds in thousandths, or a test: a feature that is at most the bound leads to `low`. */
export type Tree = number | [feature: number, bound: number, low: Tree, high: Tree];

export const LEAF_SCALE = 1000;
const LEAF = -1;
/** Later trees seldom undo log-odds this far from even, and most blocks get there early. They would add about the rest. */
const SETTLED = { at: 3 * LEAF_SCALE, rest: 1.5 };

export const logistic = (logOdds: number): number => 1 / (1 + Math.exp(-logOdds));

/** Lays boosted trees out in flat arrays. The result gives the log-odds for a row of features. */
export function compileTrees(trees: readonly Tree[]): (row: Float64Array) => number {
  const [tested, numbers, jumps]: [number[], number[], number[]] = [[], [], []];
  const add = (tree: Tree): number => {
    const node = jumps.push(0) - 1;
    tested.push(typeof tree === 'number' ? LEAF : tree[0]);
    numbers.push(typeof tree === 'number' ? tree : tree[1]);
    if (typeof tree === 'number') return node;
    add(tree[2]);
    jumps[node] = add(tree[3]);
    return node;
  };
  const roots = Int32Array.from(trees, add);
  const [features, values, highs] = [Int16Array.from(tested), Float64Array.from(numbers), Int32Array.from(jumps)];
  return (row) => {
    let total = 0;
    for (let tree = 0; tree < roots.length; tree++) {
      if (Math.abs(total) > SETTLED.at)
        return total / LEAF_SCALE + Math.sign(total) * SETTLED.rest * (1 - tree / roots.length);
      let node = roots[tree] as number;
      for (let feature = features[node] as number; feature !== LEAF; feature = features[node] as number) {
        node = (row[feature] as number) <= (values[node] as number) ? node + 1 : (highs[node] as number);
      }
      total += values[node] as number;
    }
    return total / LEAF_SCALE;
  };
}
