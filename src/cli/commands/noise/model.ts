import type { Command } from 'commander';
import { count } from '../../../base/wording.js';
import { refuseAfterFailures } from '../../../disk/replace.js';
import { PageReader } from '../../../inputs/page-reader.js';
import { isFailed } from '../../../inputs/page-task.js';
import { keepPage, learnFromPages } from '../../../jobs/noise/learn.js';
import type { Page } from '../../../page/tree.js';
import { acceptFindings, saveSiteModel } from '../../../store/site-model.js';
import { runOnInputs } from '../../inputs.js';
import { withExamples } from '../../options.js';
import { type ReachFlags, settingsOf, storageStateOption } from '../../reach-options.js';
import { say } from '../../terminal.js';

/** With fewer, much of the site's own occasional markup is unknown, and a scan reports it. */
const ADVISED_PAGES = 5;

export function defineLearn(command: Command): void {
  command
    .argument('<input...>', 'pages as the owner made them: URLs, files, folders, or - for standard input')
    .requiredOption('-o, --output <file>', 'the site model; what you added to an earlier one stays')
    .option('--render', 'read pages in Chromium, to learn what scripts add')
    .addOption(storageStateOption())
    .action(
      async (inputs: string[], { output, render, ...flags }: ReachFlags & { output: string; render?: boolean }) => {
        const reader = new PageReader({ render, settings: await settingsOf(flags) }, { asSent: true });
        const pages: Page[] = [];
        let failed = 0;
        try {
          for await (const line of runOnInputs(keepPage, undefined, inputs, { jobs: 1, reader })) {
            if (isFailed(line)) failed++;
            else pages.push(line.page);
          }
        } finally {
          await reader.close();
        }
        const model = learnFromPages(pages);
        refuseAfterFailures(output, failed, failed + pages.length);
        saveSiteModel(output, model);
        const domains = new Set(Object.values(model.hosts).flat()).size;
        say(`Learned ${count(pages.length, 'page')} with ${count(domains, 'domain')} into ${output}.`);
        if (pages.length < ADVISED_PAGES) say(`Give ${ADVISED_PAGES} or more, of every kind that the site has.`);
      },
    );
  withExamples(
    command,
    'noise learn pages/ --output site.yaml',
    'noise learn https://shop.example/ https://shop.example/boots --render --output site.yaml',
  );
}

export function defineAccept(command: Command): void {
  command
    .argument('<file>', 'the site model')
    .argument('<id...>', 'the ids of findings, as "noise scan" gives them')
    .action((file: string, ids: string[]) => {
      acceptFindings(file, ids);
      say(`Accepted ${count(new Set(ids).size, 'finding')} into ${file}.`);
    });
  withExamples(command, 'noise accept site.yaml script:analytics.example');
}
