// Copies real pages into one folder for each class, for `wrapwright noise eval`.
import { copyFileSync, mkdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { realSites } from './data.mjs';

const PAGES_OF_A_SITE = 10;
const PAGES_OF_A_TYPE = 22;
const TYPES = ['article', 'documentation', 'forum', 'service'];

/** Each gives `[folder, page]` pairs. */
const SETS = {
  /** SWDE's sites are named `topic-site`. A folder for each site makes the classifier meet sites that it has not seen. */
  topics: () =>
    realSites('detail').flatMap(({ name, pages }) =>
      pages.slice(0, PAGES_OF_A_SITE).map((page) => [join(...name.split('-')), page]),
    ),
  types: () =>
    realSites('noise').flatMap(({ name, pages, truth }) =>
      TYPES.flatMap((type) =>
        pages
          .filter((page) => name === 'wcxb' && truth.pages[basename(page)].type === type)
          .slice(0, PAGES_OF_A_TYPE)
          .map((page) => [type, page]),
      ),
    ),
};

const [set, home] = process.argv.slice(2);
const pairs = home && Object.hasOwn(SETS, set) ? SETS[set]() : [];
for (const [folder, page] of pairs) {
  mkdirSync(join(home, folder), { recursive: true });
  copyFileSync(page, join(home, folder, basename(page)));
}
if (pairs.length) {
  console.log(`Copied ${pairs.length} pages into ${home}.`);
} else {
  console.error(
    'Usage: node bench/support/assemble-classes.mjs topics|types FOLDER, with the data in ../shared/bench.',
  );
  process.exitCode = 2;
}
