import type { Command } from 'commander';
import { commandLine } from '../../base/shell.js';
import { requireDisplay } from '../../browser/chromium.js';
import { recordWithCodegen } from '../../recorder/codegen/run-codegen.js';
import { withExamples } from '../options.js';
import { type ReachFlags, settingsOf, withReachOptions } from '../reach-options.js';
import { say } from '../terminal.js';
import { sayImported } from './import.js';

export function define(command: Command): void {
  withExamples(withReachOptions(command), 'codegen wrappers/shop https://shop.example/catalogue')
    .argument('<wrapper>', "the wrapper's folder; it is made if it is new")
    .argument('[url]', "where to start; by default the wrapper's url")
    .action(async (path: string, url: string | undefined, flags: ReachFlags) => {
      requireDisplay(
        'codegen',
        `Or record elsewhere with "npx playwright codegen -o recording.js", and run: ${commandLine('import', path, 'recording.js')}`,
      );
      say('Go to your data, mark each value with "Assert text" in the toolbar, and close the window.');
      sayImported(await recordWithCodegen(path, url, await settingsOf(flags)), flags);
    });
}
