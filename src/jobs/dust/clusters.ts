import { duplicateClusters } from '../../dust/duplicates/clusters.js';
import { formatUrlRow } from '../../dust/urls/table.js';
import { type InputResult, isFailed } from '../../inputs/page-task.js';
import type { Fingerprinted } from './task.js';

interface Clustered {
  /** Lines of `url<TAB>cluster`, in the order of the pages. */
  table: string;
  pages: number;
  clusters: number;
  /** Empty pages and error pages. */
  leftOut: number;
  failed: number;
}

export async function clusterPages(lines: AsyncIterable<InputResult<Fingerprinted>>): Promise<Clustered> {
  const clusterOf = duplicateClusters();
  const result: Clustered = { table: '', pages: 0, clusters: 0, leftOut: 0, failed: 0 };
  for await (const line of lines) {
    if (isFailed(line)) {
      result.failed++;
      continue;
    }
    if (line.fingerprint === undefined) {
      result.leftOut++;
      continue;
    }
    const cluster = clusterOf(line.fingerprint);
    result.table += formatUrlRow({ url: line.url, cluster });
    result.pages++;
    result.clusters = Math.max(result.clusters, cluster);
  }
  return result;
}
