import { judgeBlocks } from '../dust/noise/content/judge.js';
import { metadataOf } from '../dust/noise/content/metadata.js';
import { passagesOf } from '../dust/noise/content/passages.js';
import type { Template } from '../dust/noise/template.js';
import type { ExplainedPage } from '../report/cleaning.js';
import type { PageTask } from './page-task.js';

export const task: PageTask<Template | undefined, ExplainedPage> = {
  name: 'explain-cleaning',
  start: (template) => (page) => {
    const judgement = judgeBlocks(page, template);
    return { ...metadataOf(judgement.outline), passages: passagesOf(judgement) };
  },
};
