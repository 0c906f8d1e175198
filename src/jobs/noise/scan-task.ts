import { describeError } from '../../base/problem.js';
import type { Finding } from '../../dust/injected/finding.js';
import type { SiteModel } from '../../dust/site-model.js';
import type { PageTask, PageWork } from '../../inputs/page-task.js';
import { openScanner } from './scan.js';

interface ScanOptions {
  model: SiteModel;
  /** Where to write each source without its findings. */
  copies?: ReadonlyMap<string, string>;
}

interface ScanResult {
  findings: Finding[];
  /** The file that holds the page without its findings. */
  blocked?: string;
  /** Why that file was not written. */
  warnings?: { code: string; message: string }[];
}

export const task: PageTask<ScanOptions, ScanResult> = {
  module: import.meta.url,
  async start({ model, copies }): Promise<PageWork<ScanResult>> {
    const scan = openScanner(model);
    const copier = copies && (await import('./copies.js'));
    return (page, source) => {
      const findings = scan(page).map(({ finding }) => finding);
      const blocked = copies?.get(source);
      try {
        if (blocked) copier?.writeWithoutInjections(page, source, scan, blocked);
        return { findings, blocked };
      } catch (error) {
        // A page that cannot be written must still be reported and alerted on.
        return { findings, warnings: [describeError(error)] };
      }
    };
  },
};
