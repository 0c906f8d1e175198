import { type Command, InvalidArgumentError, Option } from 'commander';

/** Ends a command's help with command lines to copy, each given without the leading `wrapwright`. */
export function withExamples(command: Command, ...examples: string[]): Command {
  const lines = examples.map((example) => `  wrapwright ${example}`);
  return command.addHelpText('after', `\nExample${examples.length > 1 ? 's' : ''}:\n${lines.join('\n')}`);
}

/** The first of `formats` is the default. */
export function formatOption(...formats: string[]): Option {
  return new Option('--format <format>', 'how to write the result').choices(formats).default(formats[0]);
}

export function jobsOption(): Option {
  return new Option('--jobs <n>', 'threads for many files (default: one for each core)').argParser(wholeNumber(1));
}

export function wholeNumber(least: number): (typed: string) => number {
  return (typed) => {
    if (/^\d+$/.test(typed) && Number(typed) >= least) return Number(typed);
    throw new InvalidArgumentError(`Give a whole number of ${least} or more.`);
  };
}

/** Collects an option that may be given several times. */
export function repeatable(typed: string, earlier: string[] = []): string[] {
  return [...earlier, typed];
}
