import { existsSync } from 'node:fs';
import { distinct } from '../../base/collections.js';
import type { Problem } from '../../base/problem.js';
import { refuseIfEdited, rewriteText } from '../../disk/rewrite-text.js';
import { learnFolder, writeFilters } from '../../jobs/learn.js';
import { shortSelector } from '../../learner/explain/selectors.js';
import { saveSnapshot } from '../../store/snapshots.js';
import { openWrapperFolder, snapshotNames, type WrapperFolder, wrapperFileAt } from '../../store/wrapper-folder.js';
import { addExample, nameOnlySnapshot, setPatternKeys, stringifyWrapper } from '../../wrapper/edit.js';
import { allPatterns } from '../../wrapper/patterns.js';
import { type RunSettings, withSettings } from '../../wrapper/settings.js';
import { setSetting } from '../editing/edits.js';
import { planPatterns } from './plan-patterns.js';
import { rehearse } from './rehearse.js';
import { passwordVariable, type Route } from './route.js';
import type { Script } from './script.js';

const NEW_WRAPPER = 'version: 1\nrender: true\npatterns: {}\n';

export interface Imported {
  file: string;
  steps: number;
  /** As examples name them. */
  snapshots: string[];
  /** The paths of the patterns that got examples. */
  patterns: string[];
  /** The variable that now stands for a password that was typed. */
  passwordVariable: string | undefined;
  /** What was left out. */
  problems: Problem[];
  /** What its user should hear, though nothing was lost. */
  notices: Problem[];
}

/** The wrapper at the path, or the one that importing would start there. */
export function openOrStartWrapper(path: string): WrapperFolder {
  return openWrapperFolder(path, existsSync(wrapperFileAt(path)) ? undefined : NEW_WRAPPER);
}

/** Plays a recording in Chromium, and adds its steps, snapshots and examples to the wrapper. Then it learns. */
export async function importScript(path: string, script: Script, settings?: RunSettings): Promise<Imported> {
  const wrapper = withSettings(openOrStartWrapper(path), settings);
  const { folder, file, document, savedText } = wrapper;
  const variable = passwordVariable(wrapper.name);
  const { route, stops, problems, notices } = await rehearse(wrapper, script, variable);
  refuseIfEdited(file, savedText);

  const [only, second] = snapshotNames(folder);
  if (only && !second) nameOnlySnapshot(document, only);
  setRoute(wrapper, route, script.settings);
  const saved = stops.map((stop) => ({ ...saveSnapshot(folder, stop.capture), findings: stop.findings }));
  const pageOf = new Map(saved.flatMap(({ page, findings }) => findings.map((finding) => [finding, page])));
  const known = allPatterns(wrapper.definition);
  const placed = planPatterns([...pageOf.keys()], known);
  for (const { finding, path, lists } of placed) {
    const { element, value, attribute } = finding;
    if (attribute) setPatternKeys(document, path, { attribute });
    for (const list of lists) setPatternKeys(document, list, { many: true });
    addExample(document, path, { page: pageOf.get(finding), select: shortSelector(element), value });
  }
  rewriteText(file, stringifyWrapper(document, savedText));

  const written = openWrapperFolder(file);
  const learning = await learnFolder(written);
  writeFilters(written, learning.learned);
  return {
    file,
    steps: route.steps.length,
    snapshots: saved.map(({ page }) => page),
    patterns: distinct(placed.map(({ path }) => path)),
    passwordVariable: route.hidesPassword ? variable : undefined,
    problems: [...problems.sort((a, b) => (a.place?.line ?? 0) - (b.place?.line ?? 0)), ...learning.problems],
    notices: [...notices, ...saved.flatMap(({ warnings }) => warnings)],
  };
}

/** A recording without actions leaves the wrapper's own way to its page alone. */
function setRoute(
  { document, definition }: WrapperFolder,
  { url, steps, login }: Route,
  settings: Script['settings'],
): void {
  if (definition.url === undefined || steps.length) setSetting(document, 'url', url);
  if (steps.length || login) setSetting(document, 'render', true);
  for (const key of ['locale', 'viewport'] as const) {
    if (settings[key] && JSON.stringify(settings[key]) !== JSON.stringify(definition[key]))
      setSetting(document, key, settings[key]);
  }
  if (login) setSetting(document, 'login', login);
  if (steps.length) setSetting(document, 'steps', steps);
}
