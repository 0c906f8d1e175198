import { join } from 'node:path';
import { learnFolder, writeFilters } from '../../src/jobs/learn.js';
import { captureInput } from '../../src/jobs/snapshot/capture.js';
import { saveSnapshot } from '../../src/store/snapshots.js';
import { openWrapperFolder } from '../../src/store/wrapper-folder.js';
import { folderWith } from '../support/cli.js';

export const CATALOGUE = `# The boots on sale.
  heading:
    examples: [{ select: h1 }]
  product:
    many: true
    negatives: [{ select: li.sponsored }]
    patterns:
      name:
        examples: [{ select: "li.card:nth-child(-n+2) .name" }]
      price:
        type: number
        examples: [{ select: "li.card:nth-child(-n+2) .price" }]
      was:
        examples: [{ select: .was }]
      link:
        attribute: href
        examples: [{ select: "li.card:nth-child(-n+2) .name a" }]
      colour:
        many: true
        examples: [{ select: "li.card:nth-child(-n+2) .colours li" }]
  next:
    attribute: href
    examples: [{ select: a.next }]
`;

export const STOCK = `
  row:
    many: true
    patterns:
      model:
        examples: [{ select: "tbody tr:nth-child(-n+2) td:nth-child(1)" }]
      pairs:
        examples: [{ select: "tbody tr:nth-child(-n+2) td:nth-child(3)" }]
      price:
        examples: [{ select: "tbody tr:nth-child(-n+2) td:nth-child(4)" }]
`;

/** Learns the wrapper in `folder` and writes its filters. */
export async function learned(folder: string) {
  const wrapper = openWrapperFolder(folder);
  const learning = await learnFolder(wrapper);
  if (learning.problems.length) throw new Error(JSON.stringify(learning.problems));
  writeFilters(wrapper, learning.learned);
  return folder;
}

/** A learned wrapper under `wrappers/` in the test's folder, with a snapshot of a live page. */
export async function liveWrapper(
  name: string,
  url: string,
  patterns: string,
  { render = false, keys = `url: ${url}` } = {},
) {
  const yaml = `version: 1\n${keys}\nrender: ${render}\npatterns:\n  ${patterns}`;
  const folder = join(folderWith({ [`wrappers/${name}/wrapper.yaml`]: yaml }), 'wrappers', name);
  saveSnapshot(folder, await captureInput(url, { render }));
  return learned(folder);
}

/** A learned wrapper whose only snapshot is `html`. */
export function storedWrapper(patterns: object, html: string, keys: object = {}) {
  const files = {
    'shop/wrapper.yaml': JSON.stringify({ version: 1, patterns, ...keys }),
    'shop/snapshots/old.html': html,
  };
  return learned(join(folderWith(files), 'shop'));
}
