import { join } from 'node:path';
import { describeError, type Problem, WrapwrightError } from '../../base/problem.js';
import { isUrl } from '../../inputs/sources.js';
import { ALL_ANSWERS, answerFormsIn, answersMarkupIn, keepAnswers } from '../../page/json/fetched.js';
import { parsePage } from '../../page/parse/parse.js';
import { readSnapshotPages } from '../../store/marked-snapshots.js';
import { readStyles, saveSnapshot, snapshotHtml } from '../../store/snapshots.js';
import { shortSnapshotName, snapshotNames, type WrapperFolder } from '../../store/wrapper-folder.js';
import { markedSnapshots } from '../../wrapper/fingerprint.js';
import { type FolderLearning, learnFolder } from '../learn.js';
import { readFilters } from '../load-wrapper.js';
import { captureInput } from './capture.js';

const learnWith = (wrapper: WrapperFolder, name: string, html: string): Promise<FolderLearning> =>
  learnFolder(wrapper, readSnapshotPages(wrapper.folder).set(name, parsePage(html)));

/** Which answers to record for a new snapshot: those that the filters read, and all while examples wait for a page. */
export function answersWanted(wrapper: WrapperFolder): string[] | undefined {
  if (!wrapper.definition.render) return undefined;
  const { learned, outdated } = readFilters(wrapper);
  return outdated || !learned?.baseline ? [...(learned?.answers ?? []), ...ALL_ANSWERS] : learned.answers;
}

/** A page that is about to become the snapshot `name`, without the answers that are of no use. */
export async function withUsedAnswers(wrapper: WrapperFolder, name: string, html: string): Promise<string> {
  if (!answerFormsIn(html).length) return html;
  const isMarked = markedSnapshots(wrapper.definition, [...snapshotNames(wrapper.folder), name]).includes(name);
  const { learned } = isMarked ? await learnWith(wrapper, name, html) : readFilters(wrapper);
  return keepAnswers(html, learned?.answers);
}

/**
 * A rendered snapshot lacks the answers that no example needed when it was taken. If an example is not on it, its page
 * is opened again, and the snapshot gains the answers that hold the example. The notices say what was added. A build
 * must not depend on a live site, so CI opens nothing.
 */
export async function addMissingAnswers(
  wrapper: WrapperFolder,
  { faults, snapshots, learned }: FolderLearning,
): Promise<Problem[]> {
  const { definition, folder } = wrapper;
  const notices: Problem[] = [];
  for (const [name, { rendered, url, html }] of snapshots.pages) {
    const lacking = ({ code, message }: (typeof faults)[number]): boolean =>
      code === 'example-not-found' && message.includes(`is not on ${name}`);
    if (!rendered || !url || !isUrl(url) || !faults.some(lacking)) continue;
    const place = { file: join(folder, name) };
    if (process.env.CI) {
      const message = 'In CI the page is not opened to look in what it fetches.';
      notices.push({
        code: 'answers-unread',
        place,
        message,
        next: 'Learn on your own machine, and commit the snapshot.',
      });
      continue;
    }
    const answers = [...(learned.answers ?? []), ...ALL_ANSWERS];
    const capture = await captureInput(url, { ...definition, answers }, { folder }).catch((error: unknown) => {
      if (!(error instanceof WrapwrightError)) throw error;
      const message = `The page could not be opened to look in what it fetches. ${describeError(error).message}`;
      notices.push({ code: 'answers-unread', place, message });
    });
    if (!capture) continue;
    const fetched = snapshotHtml(capture);
    const fresh = answerFormsIn(fetched).filter((form) => !answerFormsIn(html).includes(form));
    const whole = html + answersMarkupIn(keepAnswers(fetched, fresh));
    const trial = await learnWith(wrapper, name, whole);
    if (trial.faults.filter(lacking).length === faults.filter(lacking).length) {
      const message = `${url} was opened, and the JSON that it fetches lacks the examples too.`;
      notices.push({ code: 'answers-unused', place, message });
      continue;
    }
    const { file } = place;
    const completed = { html: keepAnswers(whole, trial.learned.answers), styles: readStyles(file) };
    const { warnings } = saveSnapshot(folder, completed, { name: shortSnapshotName(name), overwrite: true });
    const message = `The examples are in JSON that ${url} fetches, which was added: ${trial.learned.answers?.join(', ')}.`;
    notices.push({ code: 'answers-added', place, message }, ...warnings);
  }
  return notices;
}
