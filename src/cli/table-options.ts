import type { Command } from 'commander';

/** Collects names that are given with commas, or by giving the option again. */
export function names(typed: string, earlier: string[] = []): string[] {
  return [
    ...earlier,
    ...typed
      .split(',')
      .map((name) => name.trim())
      .filter(Boolean),
  ];
}

export function withTableOptions(command: Command): Command {
  return command
    .option(
      '--rows <pattern>',
      'give a row to each record of this pattern, or with . to each page (default: the main list)',
    )
    .option('--join <link>', 'add the fields of the page behind this link; may be repeated', names);
}
