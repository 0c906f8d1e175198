import { existsSync, statSync } from 'node:fs';
import { relative, sep } from 'node:path';
import { distinct, groupBy } from '../../base/collections.js';
import { UsageError } from '../../base/problem.js';
import { count, quote } from '../../base/wording.js';
import { type Evaluation, evaluateCleaning } from '../../dust/evaluation/evaluate.js';
import { expandInputs } from '../../inputs/sources.js';
import type { BothTexts } from './eval-task.js';

/** Principal coordinates take time that grows with the cube of the pages. */
const MOST_PAGES = 2000;
const LAYOUT = 'Make one subfolder for each class, with two or more pages in it.';

function refuse(folder: string, message: string, next = LAYOUT): never {
  throw new UsageError({ code: 'bad-classes', place: { file: folder }, message, next });
}

const stepsTo = (file: string, folder: string): string[] => relative(folder, file).split(sep);

/** The pages in the subfolders of `folder`. */
export function pagesInClasses(folder: string): string[] {
  if (!existsSync(folder) || !statSync(folder).isDirectory()) refuse(folder, 'There is no such folder.');
  const files = expandInputs([folder]).filter((file) => file !== folder);
  const stray = files.find((file) => stepsTo(file, folder).length < 2);
  if (stray) refuse(folder, `${quote(relative(folder, stray))} is in no class.`);
  if (files.length > MOST_PAGES) {
    refuse(folder, `It holds ${files.length} pages, and the limit is ${MOST_PAGES}.`, 'Take a sample of each class.');
  }
  return files;
}

/** A folder inside a class, such as one for each site, is held out whole, unless it is the only one there. */
export function evaluateClasses(
  folder: string,
  texts: readonly (BothTexts & { source: string })[],
  seed: number,
): Evaluation {
  const classes = groupBy(texts, ({ source }) => stepsTo(source, folder)[0] ?? '');
  if (classes.size < 2)
    refuse(folder, `It holds ${count(classes.size, 'class', 'classes')}, and two or more are needed.`);
  const pages = [...classes].flatMap(([label, members]) => {
    if (members.length < 2) refuse(folder, `The class ${quote(label)} has one page.`);
    const groupOf = (source: string): string => stepsTo(source, folder).slice(0, 2).join('/');
    const isGrouped = distinct(members.map(({ source }) => groupOf(source))).length > 1;
    return members.map(({ source, raw, cleaned }) => {
      const name = stepsTo(source, folder).join('/');
      return { name, label, group: isGrouped ? groupOf(source) : name, raw, cleaned };
    });
  });
  return evaluateCleaning(pages, seed);
}
