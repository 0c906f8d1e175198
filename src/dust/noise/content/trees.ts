/** A leaf's log-odds in thousandths, or a test: a feature that is at most the bound leads to `low`. */
export type Tree = number | [feature: number, bound: number, low: Tree, high: Tree];

export const LEAF_SCALE = 1000;
const LEAF = -1;

export const logistic = (logOdds: number): number => 1 / (1 + Math.exp(-logOdds));

/** Lays boosted trees out in flat arrays. The result gives the log-odds for a row of features. */
export function compileTrees(trees: readonly Tree[]): (row: Float64Array) => number {
  const nodes: { feature: number; value: number; high: number }[] = [];
  const add = (tree: Tree): number => {
    const isLeaf = typeof tree === 'number';
    const node = { feature: isLeaf ? LEAF : tree[0], value: isLeaf ? tree : tree[1], high: 0 };
    const index = nodes.push(node) - 1;
    if (isLeaf) return index;
    add(tree[2]);
    node.high = add(tree[3]);
    return index;
  };
  const roots = Int32Array.from(trees, add);
  const features = Int32Array.from(nodes, ({ feature }) => feature);
  const values = Float64Array.from(nodes, ({ value }) => value);
  const highs = Int32Array.from(nodes, ({ high }) => high);
  // `at` sees every kind of array, which makes it several times slower than an index in this loop.
  return (row) => {
    let total = 0;
    for (let tree = 0; tree < roots.length; tree++) {
      let node = roots[tree] as number;
      for (let feature = features[node] as number; feature !== LEAF; feature = features[node] as number) {
        node = (row[feature] as number) <= (values[node] as number) ? node + 1 : (highs[node] as number);
      }
      total += values[node] as number;
    }
    return total / LEAF_SCALE;
  };
}
