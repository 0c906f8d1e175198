import { type Command, InvalidArgumentError } from 'commander';
import { withoutCredentials } from '../../base/credentials.js';
import { quote } from '../../base/wording.js';
import { type InitOptions, initWrapper } from '../../jobs/init/init.js';
import { STDIN } from '../../store/page-files.js';
import { wrapperFileAt } from '../../store/wrapper-folder.js';
import { sayFilesAndNext } from '../ending.js';
import { wholeNumber, withExamples } from '../options.js';
import { describeProposal } from '../proposal-summary.js';
import { type ReachFlags, settingsOf, storageStateOption } from '../reach-options.js';
import { say, sayProblem, showProgress } from '../terminal.js';

const QUOTING = `A value with spaces needs quotes: --example 'name=Fell boot', or in cmd.exe double ones.`;

type Examples = Record<string, string[]>;
type Flags = ReachFlags & Pick<InitOptions, 'auto' | 'follow' | 'list' | 'render' | 'robots'> & { example?: Examples };

function withExample(typed: string, earlier: Examples = {}): Examples {
  const [name = '', value] = typed.split(/=(.*)/s);
  if (value === undefined) throw new InvalidArgumentError("Write it as name=value, such as 'title=Fell boot'.");
  return { ...earlier, [name]: [...((Object.hasOwn(earlier, name) && earlier[name]) || []), value] };
}

export function define(command: Command): void {
  withExamples(
    command,
    'init wrappers/shop https://shop.example/catalogue --auto --follow',
    "init wrappers/boot https://shop.example/products/1 --example 'name=Fell boot' --example 'price:money=£116.00'",
    "init wrappers/shop https://shop.example/catalogue --example 'product.name=Fell boot' --example 'product.link=/products/1'",
  )
    .argument('<dir>', 'the folder for the new wrapper')
    .argument('<input>', 'the first page: a URL, a file, or - for standard input')
    .option('--auto', "propose the patterns: the page's main list and its next page, or the thing that it is about")
    .option('--follow', 'with --auto: also make a wrapper for the pages that the records link to')
    .option('--no-robots', 'with --follow: open links that robots.txt disallows too, on a site of your own')
    .option('--list <number>', 'with --auto: take another of the lists that it shows', wholeNumber(1))
    .option(
      '--example <name=value>',
      'a value copied from the page. A name given twice is a list; record.field is a field of a list of records; ' +
        'record.field[] is a list inside each; name:type sets a type',
      withExample,
    )
    .option('--render', 'read pages in Chromium (default: only if the plain page lacks the data)')
    .option('--no-render', 'never start a browser')
    .addOption(storageStateOption())
    .allowExcessArguments()
    .action(async (path: string, input: string, flags: Flags) => {
      const [, , stray] = command.args;
      if (stray !== undefined) command.error(`error: too many arguments, from ${quote(stray)} on. ${QUOTING}`);
      showProgress(`Reading ${withoutCredentials(input)}`);
      const made = await initWrapper(path, input, {
        examples: flags.example,
        auto: flags.auto,
        follow: flags.follow,
        robots: flags.robots,
        list: flags.list,
        render: flags.render,
        settings: await settingsOf(flags),
      });
      made.warnings.forEach(sayProblem);
      if (flags.auto) say(describeProposal(made));
      else if (flags.example)
        say(`Found${made.render ? ', with rendering on' : ''}:\n  ${made.summary.join('\n  ')}\n`);
      if (made.sources.length) say(`${made.sources.join('\n')}\n`);
      const page = input === STDIN ? 'PAGE' : input;
      sayFilesAndNext({ file: wrapperFileAt(path), files: made.files, page, flags });
    });
}
