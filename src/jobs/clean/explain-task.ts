import { judgeBlocks } from '../../dust/content/judge.js';
import { metadataOf } from '../../dust/content/metadata.js';
import { passagesOf } from '../../dust/content/passages.js';
import type { Template } from '../../dust/content/template-format.js';
import type { PageTask } from '../../inputs/page-task.js';
import type { ExplainedPage } from '../../report/cleaning.js';

export const task: PageTask<Template | undefined, ExplainedPage> = {
  module: import.meta.url,
  start: (template) => (page) => {
    const judgement = judgeBlocks(page, template);
    return { ...metadataOf(judgement.outline), passages: passagesOf(judgement) };
  },
};
