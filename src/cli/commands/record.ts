import type { Command } from 'commander';
import { withoutCredentials } from '../../base/credentials.js';
import { commandLine } from '../../base/shell.js';
import { launchChromium, requireDisplay } from '../../browser/chromium.js';
import { Draft } from '../../jobs/draft/draft.js';
import { setSetting } from '../../recorder/editing/edits.js';
import { Recorder, startOf } from '../../recorder/record.js';
import { sayRecorded } from '../ending.js';
import { withExamples } from '../options.js';
import { type ReachFlags, settingsOf, withReachOptions } from '../reach-options.js';
import { say } from '../terminal.js';

export function define(command: Command): void {
  withExamples(
    withReachOptions(command),
    'record wrappers/shop https://shop.example/catalogue',
    'record wrappers/shop catalogue',
  )
    .argument('<wrapper>', "the wrapper's folder; it is made if it is new")
    .argument('[url]', "an address or the name of a snapshot; by default the wrapper's url")
    .option('--render', 'read pages in Chromium from the start, and not only once a mark needs it')
    .action(async (path: string, url: string | undefined, { render, ...flags }: ReachFlags & { render?: boolean }) => {
      requireDisplay(
        'record',
        `Or give the examples as text: ${commandLine('init', path, withoutCredentials(url ?? 'URL'))} --example name=value`,
      );
      const draft = await Draft.open(path, await settingsOf(flags));
      const start = startOf(draft.current, url);
      if (render) draft.edit((document) => setSetting(document, 'render', true));
      const browser = await launchChromium({ headless: false, handleSIGINT: false });
      try {
        const recorder = await Recorder.start(browser, draft, start);
        // Ctrl+C ends the recording, like closing a window.
        process.once('SIGINT', () => recorder.close());
        say('Click the values that you want. Each mark is saved; choose Finish when the data is right.');
        sayRecorded(await recorder.ended, flags);
      } finally {
        await browser.close();
      }
    });
}
