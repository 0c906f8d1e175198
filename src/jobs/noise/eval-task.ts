import { mainContent } from '../../dust/content/main-content.js';
import type { PageTask } from '../../inputs/page-task.js';
import { textOf } from '../../page/text.js';

export interface BothTexts {
  raw: string;
  cleaned: string;
}

export const task: PageTask<undefined, BothTexts> = {
  module: import.meta.url,
  start: () => (page) => ({ raw: textOf(page.root), cleaned: mainContent(page).text }),
};
