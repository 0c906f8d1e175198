import type { Command } from 'commander';
import { UsageError } from '../../base/problem.js';
import { quote } from '../../base/wording.js';
import { explainPage } from '../../jobs/explain.js';
import { loadWrapper, readerFor } from '../../jobs/load-wrapper.js';
import { describeExplanation } from '../../learner/explain/explain.js';
import { allPatterns } from '../../wrapper/patterns.js';
import { formatOption, withExamples } from '../options.js';
import { inputOrOwnUrl } from '../own-url.js';
import { type ReachFlags, settingsOf, withReachOptions } from '../reach-options.js';
import { print, sayProblem } from '../terminal.js';

interface Flags extends ReachFlags {
  pattern?: string;
  format: 'text' | 'json';
}

export function define(command: Command): void {
  withExamples(
    withReachOptions(command),
    'explain wrappers/shop https://shop.example/catalogue --pattern product.price',
  )
    .argument('<wrapper>', 'a wrapper folder or its wrapper.yaml')
    .argument('[input]', "a URL, a file (also .gz), or - for standard input (default: the wrapper's url)")
    .option('--pattern <path>', 'explain this pattern alone, such as product.price')
    .addOption(formatOption('text', 'json'))
    .action(async (path: string, given: string | undefined, { pattern, format, ...flags }: Flags) => {
      const wrapper = await loadWrapper(path, await settingsOf(flags));
      wrapper.notices.forEach(sayProblem);
      const input = inputOrOwnUrl(given, wrapper);
      const known = allPatterns(wrapper.definition).map(({ path }) => path);
      if (pattern !== undefined && !known.includes(pattern)) {
        const message = `There is no pattern ${quote(pattern)}.`;
        throw new UsageError({
          code: 'unknown-pattern',
          place: { file: wrapper.file },
          message,
          next: `The patterns are: ${known.join(', ')}.`,
        });
      }
      const reader = readerFor(wrapper);
      const page = await reader.read(input).finally(() => reader.close());
      const explanations = explainPage(wrapper, page).filter((one) => pattern === undefined || one.pattern === pattern);
      await print(
        `${format === 'json' ? JSON.stringify(explanations, null, 2) : explanations.map(describeExplanation).join('\n\n')}\n`,
      );
    });
}
