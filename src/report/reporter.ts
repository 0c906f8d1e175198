import { appendFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import type { FullConfig, FullResult, Reporter, Suite, TestError } from '@playwright/test/reporter';
import { withoutSecrets } from '../base/secrets.js';
import { writeAtomically } from '../disk/files.js';
import { replaceOwnFile } from '../disk/replace.js';
import { REPORT } from './design.js';
import { specsPage } from './specs/page.js';
import { gatherRun } from './specs/run.js';
import { specsSummary } from './specs/summary.js';

interface ReporterOptions {
  /** Where specs.html and specs.json go, relative to the Playwright config. By default `reports`. */
  outputFolder?: string;
}

/** `reporter: [['list'], ['wrapwright/reporter']]` writes one page, its JSON and, on GitHub Actions, a job summary. */
export default class WrapwrightReporter implements Reporter {
  readonly #errors: TestError[] = [];
  #folder: string;
  #suite: Suite | undefined;

  constructor({ outputFolder = 'reports' }: ReporterOptions = {}) {
    this.#folder = outputFolder;
  }

  printsToStdio(): boolean {
    return false;
  }

  onBegin({ configFile }: FullConfig, suite: Suite): void {
    this.#folder = resolve(configFile ? dirname(configFile) : '', this.#folder);
    this.#suite = suite;
  }

  onError(error: TestError): void {
    this.#errors.push(error);
  }

  onEnd(result: FullResult): void {
    const tests = this.#suite?.allTests() ?? [];
    // `--list` runs nothing, and must not replace the last report.
    if (!this.#errors.length && tests.every(({ results }) => !results.length)) return;
    const { run, pictures } = gatherRun(tests, this.#errors, result);
    const page = join(this.#folder, 'specs.html');
    replaceOwnFile(page, REPORT, specsPage(run, pictures));
    writeAtomically(join(this.#folder, 'specs.json'), `${JSON.stringify(run, null, 2)}\n`);
    const summaryFile = process.env.GITHUB_STEP_SUMMARY;
    if (summaryFile) appendFileSync(summaryFile, withoutSecrets(specsSummary(run)));
    process.stderr.write(`Wrapper report: ${relative(process.cwd(), page)}\n`);
  }
}
