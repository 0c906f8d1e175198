import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { UsageError } from '../base/problem.js';
import { quote } from '../base/wording.js';
import type { YamlFile } from '../base/yaml-file.js';
import { readText, writeAtomically } from '../disk/files.js';
import { FINDING_ID, formatSiteModel, parseSiteModel, type SiteModel, withAccepted } from '../dust/site-model.js';

function openSiteModel(file: string): YamlFile<SiteModel> {
  return parseSiteModel(readText(file), file);
}

/** Reads what `noise learn` wrote. The paths of its filter lists come back absolute. */
export function loadSiteModel(file: string): SiteModel {
  const model = openSiteModel(file).value;
  return { ...model, filterLists: model.filterLists.map((list) => resolve(dirname(file), list)) };
}

/** Writes what was learned. What a person added to an earlier model in this file stays. */
export function saveSiteModel(file: string, model: SiteModel): void {
  const earlier = existsSync(file) ? readText(file) : '';
  if (earlier.trim() && !/^["']?template["']?\s*:/m.test(earlier)) {
    const message = 'This file holds something other than a site model, and was left as it is.';
    throw new UsageError({ code: 'not-a-site-model', place: { file }, message, next: 'Name another file.' });
  }
  writeAtomically(file, formatSiteModel(model, earlier.trim() ? parseSiteModel(earlier, file).document : undefined));
}

/** Later scans leave out the findings with these ids. */
export function acceptFindings(file: string, ids: readonly string[]): void {
  const wrong = ids.find((id) => !FINDING_ID.test(id));
  if (wrong !== undefined) {
    throw new UsageError({
      code: 'bad-finding-id',
      message: `${quote(wrong)} is not the id of a finding.`,
      next: 'Copy it from the output of "noise scan". It looks like script:cdn.example.',
    });
  }
  writeAtomically(file, withAccepted(openSiteModel(file), ids));
}
