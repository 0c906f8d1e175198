import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Params } from '../wrapper/access/params.js';
import type { RunSettings } from '../wrapper/access/settings.js';

export interface ReachFlags {
  storageState?: string;
  baseUrl?: string;
  param?: Params;
}

function wholeAddress(typed: string): string {
  if (/^https?:$/.test(URL.parse(typed)?.protocol ?? '')) return typed;
  throw new InvalidArgumentError('Write it as https://host/path.');
}

function withParam(typed: string, earlier: Params = {}): Params {
  const [name, value] = typed.split(/=(.*)/s);
  if (!name || value === undefined) throw new InvalidArgumentError("Write it as name=value, such as 'q=fell boot'.");
  if (Object.hasOwn(earlier, name))
    throw new InvalidArgumentError('Give each name once. For many values, extract and crawl take --params FILE.');
  return { ...earlier, [name]: value };
}

/** For every command that opens addresses. */
export function storageStateOption(): Option {
  return new Option('--storage-state <file>', 'start from a session that Playwright saved');
}

export function paramsOption(): Option {
  return new Option('--params <file>', 'run once for each row of this CSV or TSV table');
}

/** For the commands that open addresses as a wrapper says. */
export function withReachOptions(command: Command): Command {
  return command
    .option('--param <name=value>', `the value of \${name} in the wrapper's url and steps; may be repeated`, withParam)
    .option('--base-url <url>', 'what a relative url of the wrapper is resolved against', wholeAddress)
    .addOption(storageStateOption());
}

/** Reads the session now, so that a bad file stops the command before any page is opened. */
export async function settingsOf({ storageState, baseUrl, param }: ReachFlags): Promise<RunSettings> {
  const state = storageState && (await import('../net/storage-state.js')).readStorageState(storageState);
  return { storageState: state || undefined, baseURL: baseUrl, params: param };
}

/** The flags without which a suggested command would not reach the same pages. */
export function reachWords({ storageState, baseUrl, param = {} }: ReachFlags): string[] {
  return [
    ...(storageState ? ['--storage-state', storageState] : []),
    ...(baseUrl ? ['--base-url', baseUrl] : []),
    ...Object.entries(param).flatMap((pair) => ['--param', pair.join('=')]),
  ];
}
