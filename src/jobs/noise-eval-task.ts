import { mainContent } from '../dust/noise/content/main-content.js';
import { textOf } from '../page/text.js';
import type { PageTask } from './page-task.js';

export interface BothTexts {
  raw: string;
  cleaned: string;
}

export const task: PageTask<undefined, BothTexts> = {
  name: 'noise-eval',
  start: () => (page) => ({ raw: textOf(page.root), cleaned: mainContent(page).text }),
};
