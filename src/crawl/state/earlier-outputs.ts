import { constants, copyFileSync, existsSync, renameSync, rmSync } from 'node:fs';
import { UsageError } from '../../base/problem.js';
import { writeError } from '../../disk/files.js';
import { type FileKind, readPart, refuseOtherKind, sizeOf } from '../../disk/replace.js';
import { type CrawlRun, crawlFiles, earlierOutputs, readCrawlRun } from '../../store/crawl-files.js';

const LINES: FileKind = { name: 'the output of a crawl', sign: /^\{"source":/ };
/** Without a record of the run, only this tells a crawl's lines from those of `extract`. */
const END_OF_LINE = /,"wrapper":"[^\n]*,"referrer":/;
const TAIL_BYTES = 16 * 1024;

export type Origin = Pick<CrawlRun, 'wrapper' | 'starts'>;

/** A list of starting addresses may grow and shrink between runs. */
export function isSameCrawl(earlier: Origin, { wrapper, starts }: Origin): boolean {
  const wanted = new Set(starts);
  return earlier.wrapper === wrapper && earlier.starts.some((start) => wanted.has(start));
}

export function otherCrawlError(file: string, what: string, { wrapper, starts }: Origin): UsageError {
  return new UsageError({
    code: 'other-crawl',
    place: { file },
    message: `This is the ${what} of another crawl: ${wrapper} from ${starts[0]}${starts.length > 1 ? ' and more' : ''}.`,
    next: 'Give this crawl its own --output and --state, or add --fresh to replace that one.',
  });
}

export function refuseForeignOutput(output: string): void {
  refuseOtherKind(output, LINES);
  const size = sizeOf(output);
  if (!size || readCrawlRun(output) || END_OF_LINE.test(readPart(output, Math.max(0, size - TAIL_BYTES)))) return;
  refuseOtherKind(output, { ...LINES, sign: END_OF_LINE });
}

/** Copies the output aside before a new run replaces it. A bad day never pushes out the last good one. */
export function keepEarlierOutput(output: string): void {
  const size = sizeOf(output);
  if (!size) return;
  const { complete, incomplete } = earlierOutputs(output);
  if (readCrawlRun(output)?.complete ?? !existsSync(complete)) {
    copyFiles(output, complete);
    for (const file of Object.values(crawlFiles(incomplete))) rmSync(file, { force: true });
  } else if (size * 2 >= sizeOf(incomplete)) {
    copyFiles(output, incomplete);
  }
}

/** The output itself stays where it is, with its owner, its links and whoever follows it with `tail -f`. */
function copyFiles(from: string, to: string): void {
  const [sources, targets] = [crawlFiles(from), crawlFiles(to)];
  for (const part of ['lines', 'addresses', 'run'] as const) {
    const [source, target, partial] = [sources[part], targets[part], `${targets[part]}.partial`];
    try {
      if (existsSync(source)) {
        copyFileSync(source, partial, constants.COPYFILE_FICLONE);
        renameSync(partial, target);
      } else {
        rmSync(target, { force: true });
      }
    } catch (error) {
      rmSync(partial, { force: true });
      throw writeError(target, error);
    }
  }
}
