// What the model learns from: wrappers, each with the labelled pages of another theme or another year.
import { basename } from 'node:path';
import { realSites } from '../../bench/support/data.mjs';

const pagesOf = ({ pages, truth }) => pages.map((path) => ({ path, ...truth.pages[basename(path)] }));
const named = (site, name) => pagesOf(site).find(({ path }) => basename(path) === name);
const familyOf = ({ name }) => name.split('--')[0];

function definitionOf(fields, { values, records }) {
  const exampleOf = (name) =>
    records ? { value: records.flatMap((record) => record[name]) } : { value: values[name], all: true };
  const patterns = Object.fromEntries(
    Object.entries(fields).map(([name, field]) => [name, { ...field, examples: [exampleOf(name)] }]),
  );
  return { version: 1, patterns: records ? { record: { many: true, patterns } } : patterns };
}

function trialOf(set, site, taught, tried, group = site.name.replace(/--\d{4}-.*/, '')) {
  return {
    id: `${set}-${site.name}`,
    set,
    site: group,
    definition: definitionOf(site.truth.fields, taught),
    taught,
    tried,
  };
}

/** b.html has none of the records of a.html, and c.html has some. The themes of a family share their content. */
function redesigns() {
  const sites = realSites('layouts');
  return sites.map((site) => {
    const family = sites.filter((other) => familyOf(other) === familyOf(site));
    const later = (steps) => family.at((family.indexOf(site) + steps) % family.length);
    const tried = [...[-1, 0, 1, 3].map((steps) => named(later(steps), 'b.html')), named(later(2), 'c.html')];
    return trialOf('layouts', site, named(site, 'a.html'), tried, familyOf(site));
  });
}

export function trials() {
  const drifts = realSites('drift').map((site) =>
    trialOf('drift', site, named(site, 'old.html'), [named(site, 'new.html')]),
  );
  const secondPages = ['detail', 'records'].flatMap((set) =>
    realSites(set).map((site) => trialOf(set, site, pagesOf(site)[0], pagesOf(site).slice(0, 2).slice(-1))),
  );
  return [...redesigns(), ...drifts, ...secondPages];
}
