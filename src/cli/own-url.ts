import { UsageError } from '../base/problem.js';
import type { WrapperFolder } from '../store/wrapper-folder.js';
import { addressesOf, requireWholeAddress } from '../wrapper/access/access.js';

/** The page for a command that reads one: the given one, or else the wrapper's first address. */
export function inputOrOwnUrl(input: string | undefined, { definition, file }: WrapperFolder): string {
  const [own] = input === undefined ? addressesOf(definition).map(requireWholeAddress) : [input];
  if (own !== undefined) return own;
  const next = 'Give a URL or a file after the wrapper.';
  throw new UsageError({ code: 'no-inputs', place: { file }, message: 'This wrapper has no "url".', next });
}
