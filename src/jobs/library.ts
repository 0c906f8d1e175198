import type { Problem } from '../base/problem.js';
import { type LearnUrlRulesOptions, learnUrlRules as learnRules } from '../dust/urls/learn.js';
import type { UrlRow } from '../dust/urls/sample.js';
import { apartFromPage, type PageSource, pageFrom } from '../inputs/page-source.js';
import { judgePage } from '../monitor/judge.js';
import type { Judgement } from '../monitor/verdict.js';
import { saveUrlRules } from '../store/url-rules.js';
import { openWrapperFolder } from '../store/wrapper-folder.js';
import { addressesOf, requireWholeAddress } from '../wrapper/access/access.js';
import { type RunSettings, withSettings } from '../wrapper/access/settings.js';
import type { Data } from '../wrapper/data.js';
import { compileWrapper } from '../wrapper/match.js';
import { type Extraction, extractionOf } from './extract.js';
import { learnFolder, saveLearning } from './learn.js';
import { loadWrapper as loadFolder, readerFor } from './load-wrapper.js';
import { planRepair, type Repair, type RepairOptions } from './repair/repair.js';

interface PageOptions {
  /** The page's address, against which links are resolved. A Playwright page and a snapshot know their own. */
  url?: string;
}

interface CheckOptions extends PageOptions {
  /** The HTTP status that the page came with. By default 200. */
  status?: number;
}

/** A wrapper with its filters compiled. It holds nothing open between calls. `T` is the type of its data. */
export interface Wrapper<T = Data> {
  /** That the filters were missing or stale and were learned in memory, and any example that was left out. */
  readonly notices: readonly Problem[];
  /** The data of an HTML string, of bytes, or of a Playwright page as it is now. */
  extract(source: PageSource, options?: PageOptions): Promise<Extraction<T>>;
  /** Opens an address, by default the wrapper's `url`, with its sign-in and steps, and gives the page's data. */
  fetch(url?: string, settings?: RunSettings): Promise<Extraction<T>>;
  /** Whether the wrapper still fits a page. */
  check(source: PageSource, options?: CheckOptions): Promise<Judgement>;
}

/** Opens a wrapper's folder, or its wrapper.yaml. `wrapwright types` writes its `T`. */
export async function loadWrapper<T = Data>(path: string): Promise<Wrapper<T>> {
  const wrapper = await loadFolder(path);
  const match = compileWrapper(wrapper);
  return {
    notices: wrapper.notices,
    async extract(source, options): Promise<Extraction<T>> {
      const page = await pageFrom(source, options);
      return apartFromPage(extractionOf(wrapper, page, match(page))) as Extraction<T>;
    },
    async fetch(url, settings): Promise<Extraction<T>> {
      const definition = { ...wrapper.definition, url: url ?? wrapper.definition.url, settings };
      const [address = ''] = addressesOf(definition);
      const reader = readerFor(withSettings(wrapper, settings));
      const page = await reader.read(requireWholeAddress(address)).finally(() => reader.close());
      return apartFromPage(extractionOf(wrapper, page, match(page))) as Extraction<T>;
    },
    async check(source, { url, status = 200 } = {}): Promise<Judgement> {
      const page = await pageFrom(source, { url });
      return apartFromPage(judgePage(wrapper, page, match(page), { status, headers: {} }));
    },
  };
}

/** Writes a wrapper's filters.yaml. Each of the `problems` is an example that was left out. */
export async function learnWrapper(path: string): Promise<{ file: string; problems: Problem[] }> {
  const wrapper = openWrapperFolder(path);
  const learning = await learnFolder(wrapper);
  return { file: saveLearning(wrapper, learning), problems: learning.problems };
}

/** Works out a repair from a changed page, which is a URL or a file. Nothing changes until its `write()` is called. */
export async function repairWrapper(path: string, input: string, options?: RepairOptions): Promise<Repair> {
  return planRepair(await loadFolder(path), input, options);
}

/** Writes a file for `loadUrlRules`. Rows with the same `cluster` are duplicates; give those without any too. */
export function learnUrlRules(
  rows: Iterable<UrlRow>,
  { output, ...options }: LearnUrlRulesOptions & { output: string },
): { rules: number } {
  const { rules } = learnRules(rows, options);
  saveUrlRules(output, rules);
  return { rules: rules.length };
}
