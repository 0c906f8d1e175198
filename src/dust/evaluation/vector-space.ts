import { EigenvalueDecomposition, Matrix } from 'ml-matrix';
import { at, countBy, getOrAdd, maxBy } from '../../base/collections.js';

/** An axis that holds less of the spread than this is rounding error. */
const LEAST_SPREAD = 1e-9;

/**
 * The cosines between the TF-IDF vectors of documents. There are far more terms than documents, so everything after
 * this works on these products and the vectors are never laid out.
 */
export function cosineMatrix(documents: readonly (readonly string[])[]): Matrix {
  const postings = new Map<string, [document: number, count: number][]>();
  for (const [document, terms] of documents.entries()) {
    for (const [term, count] of countBy(terms, (term) => term))
      getOrAdd(postings, term, () => []).push([document, count]);
  }
  const size = documents.length;
  const products = new Float64Array(size * size);
  for (const posting of postings.values()) {
    // A term of one document says nothing about which documents are alike.
    if (posting.length < 2) continue;
    const idf = Math.log((1 + size) / posting.length);
    const weights = posting.map(([, count]) => (1 + Math.log(count)) * idf);
    for (const [i, [row]] of posting.entries()) {
      for (let j = 0; j < posting.length; j++) {
        const cell = row * size + at(posting, j)[0];
        products[cell] = at(products, cell) + at(weights, i) * at(weights, j);
      }
    }
  }
  const lengths = documents.map((_, i) => Math.sqrt(at(products, i * size + i)) || 1);
  return Matrix.from1DArray(size, size, products).divRowVector(lengths).divColumnVector(lengths);
}

interface Coordinates {
  /** A row for each document, with the widest axis first. Distances are those between the TF-IDF vectors. */
  points: number[][];
  /** The share of the spread that each axis holds. */
  shares: number[];
}

/** Principal coordinates analysis (classical multidimensional scaling), from inner products. */
export function principalCoordinates(products: Matrix): Coordinates {
  const centred = products.clone().center('row').center('column');
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(centred, { assumeSymmetric: true });
  const axes = realEigenvalues
    .map((spread, column) => ({ spread, vector: eigenvectorMatrix.getColumn(column) }))
    .filter(({ spread }) => spread > LEAST_SPREAD)
    .sort((a, b) => b.spread - a.spread);
  // An eigenvector's sign is arbitrary, so it is fixed by its largest entry.
  const scales = axes.map(({ spread, vector }) => Math.sqrt(spread) * Math.sign(maxBy(vector, Math.abs) ?? 1));
  return {
    points: Array.from({ length: products.rows }, (_, row) =>
      axes.map(({ vector }, axis) => at(vector, row) * at(scales, axis)),
    ),
    shares: axes.map(({ spread }) => spread / centred.trace()),
  };
}
