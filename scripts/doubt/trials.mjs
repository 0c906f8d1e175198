// What the model learns from: wrappers that are taught as little as a hasty person gives, and pages to try them on.
import { basename } from 'node:path';
import { realSites } from '../../bench/support/data.mjs';

const PAGES_TAUGHT = 2;
const PAGES_TRIED = 3;

const mapFields = (fields, examplesOf) =>
  Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, { ...field, examples: [examplesOf(name)] }]));

const fullyMarked = (fields, { values }) => mapFields(fields, (name) => ({ value: values[name], all: true }));

const firstAndLast = (fields, { values }) =>
  mapFields(fields, (name) => ({ value: [...new Set([values[name][0], values[name].at(-1)])].filter(Boolean) }));

/** The first record, and the first that has each field which that one lacks. */
function firstRecord(fields, { records }) {
  const firsts = Object.keys(fields).map((name) => records.find((record) => record[name].length));
  const shown = records.filter((record, index) => index === 0 || firsts.includes(record));
  const patterns = mapFields(fields, (name) => ({ value: shown.flatMap((record) => record[name]) }));
  return { record: { many: true, patterns } };
}

const SETS = {
  detail: fullyMarked,
  recipes: firstAndLast,
  records: firstRecord,
  layouts: firstRecord,
  drift: fullyMarked,
};

/** One site is in several data sets, and under several dates. */
const siteOf = (name) => name.replace(/--\d{4}-.*/, '');

export function trials() {
  return Object.entries(SETS).flatMap(([set, patternsOf]) =>
    realSites(set).flatMap(({ name, pages: paths, truth }) => {
      const pages = paths.map((path) => ({ path, ...truth.pages[basename(path)] }));
      return pages.slice(0, PAGES_TAUGHT).map((taught, turn) => {
        const others = [...pages.slice(turn + 1), ...pages.slice(0, turn)].slice(0, PAGES_TRIED);
        return {
          id: `${set}-${name}-${turn}`,
          set,
          turn,
          site: siteOf(name),
          definition: { version: 1, patterns: patternsOf(truth.fields, taught) },
          taught,
          tried: others.length ? others : [taught],
        };
      });
    }),
  );
}
