import { at } from '../../base/collections.js';

export interface LabelledTree {
  label: string;
  children: LabelledTree[];
}

interface PostOrder {
  labels: string[];
  /** For each node, the leftmost leaf below it. */
  leftmost: number[];
  /** The highest node of each leftmost path, in post-order. */
  keyRoots: number[];
}

function inPostOrder(tree: LabelledTree): PostOrder {
  const labels: string[] = [];
  const leftmost: number[] = [];
  const visit = ({ label, children }: LabelledTree): void => {
    const firstBelow = labels.length;
    children.forEach(visit);
    labels.push(label);
    leftmost.push(firstBelow);
  };
  visit(tree);
  const highest = new Map(leftmost.map((leaf, node) => [leaf, node]));
  return { labels, leftmost, keyRoots: [...highest.values()].sort((a, b) => a - b) };
}

/** The fewest insertions, deletions and relabellings that turn one ordered tree into the other (Zhang and Shasha). */
export function editDistance(one: LabelledTree, other: LabelledTree): number {
  const [a, b] = [inPostOrder(one), inPostOrder(other)];
  const width = b.labels.length + 1;
  const trees = new Int32Array(a.labels.length * width);
  const forests = new Int32Array((a.labels.length + 1) * width);
  for (const rootA of a.keyRoots) {
    for (const rootB of b.keyRoots) {
      const [startA, startB] = [at(a.leftmost, rootA), at(b.leftmost, rootB)];
      // forests[x, y] is the distance between the first x nodes below rootA and the first y below rootB.
      for (let y = 0; y <= rootB - startB + 1; y++) forests[y] = y;
      for (let i = startA; i <= rootA; i++) {
        const row = (i - startA + 1) * width;
        forests[row] = i - startA + 1;
        for (let j = startB; j <= rootB; j++) {
          const cell = row + j - startB + 1;
          const [beforeA, beforeB] = [at(a.leftmost, i) - startA, at(b.leftmost, j) - startB];
          const areTrees = beforeA === 0 && beforeB === 0;
          const matched = areTrees
            ? at(forests, cell - width - 1) + Number(a.labels[i] !== b.labels[j])
            : at(forests, beforeA * width + beforeB) + at(trees, i * width + j);
          forests[cell] = Math.min(at(forests, cell - width) + 1, at(forests, cell - 1) + 1, matched);
          if (areTrees) trees[i * width + j] = at(forests, cell);
        }
      }
    }
  }
  return at(trees, (a.labels.length - 1) * width + b.labels.length - 1);
}
