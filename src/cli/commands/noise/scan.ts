import type { Command } from 'commander';
import type { Finding as Sighting } from '../../../alerts/alerts.js';
import { withoutCredentials } from '../../../base/credentials.js';
import { commandLine } from '../../../base/shell.js';
import { count, oneLine, shorten } from '../../../base/wording.js';
import type { Finding } from '../../../dust/injected/finding.js';
import { PageReader } from '../../../inputs/page-reader.js';
import { isFailed } from '../../../inputs/page-task.js';
import { expandInputs } from '../../../inputs/sources.js';
import { task } from '../../../jobs/noise/scan-task.js';
import { loadSiteModel } from '../../../store/site-model.js';
import { alertsOption, prepareAlerts } from '../../alert-options.js';
import { runOnInputs, withInputs } from '../../inputs.js';
import { formatOption, repeatable, withExamples } from '../../options.js';
import { type ReachFlags, settingsOf, storageStateOption } from '../../reach-options.js';
import { print, say, sayProblem } from '../../terminal.js';

const LONGEST_MARKUP_SHOWN = 200;

interface Flags extends ReachFlags {
  format: 'text' | 'jsonl';
  render?: boolean;
  filterList?: string[];
  block?: string;
  alerts?: string;
  jobs?: number;
}

export function defineScan(command: Command): void {
  withInputs(command.argument('<file>', 'the site model, from "noise learn"'))
    .addOption(formatOption('text', 'jsonl'))
    .option('--render', 'read pages in Chromium, to find what scripts add')
    .option('--filter-list <file>', 'an ad filter list in the syntax of EasyList; may be repeated', repeatable)
    .option('--block <dir>', 'write each page there without its findings, and otherwise byte for byte')
    .addOption(alertsOption())
    .addOption(storageStateOption())
    .action(scan);
  withExamples(
    command,
    'noise scan site.yaml https://shop.example/ --render --alerts alerts.json',
    'noise scan site.yaml public/ --block cleaned/ --format jsonl',
  );
}

async function scan(file: string, inputs: string[], flags: Flags): Promise<void> {
  const stored = loadSiteModel(file);
  const model = { ...stored, filterLists: [...stored.filterLists, ...(flags.filterList ?? [])] };
  const sendAlerts = await prepareAlerts(flags.alerts);
  const sources = expandInputs(inputs);
  const { reader, copies } = await prepareReading(sources, flags);
  const sightings = new Map<string, Sighting>();
  let [scanned, affected] = [0, 0];
  try {
    for await (const line of runOnInputs(task, { model, copies }, sources, { jobs: flags.jobs, reader })) {
      if (flags.format === 'jsonl') await print(`${JSON.stringify(line)}\n`);
      if (isFailed(line)) continue;
      scanned++;
      for (const warning of line.warnings ?? []) {
        process.exitCode = 1;
        sayProblem({ ...warning, place: { file: copies?.get(line.source) ?? file } });
      }
      if (!line.findings.length) continue;
      affected++;
      if (flags.format === 'text') await print(describePage(line.source, line.findings));
      for (const finding of line.findings.filter(({ id }) => !sightings.has(id))) {
        const key = `${model.hosts.own.join()} ${finding.id}`;
        sightings.set(finding.id, { subject: line.source, key, details: describeFinding(finding) });
      }
    }
  } finally {
    await reader.close();
  }
  const [firstId] = sightings.keys();
  if (firstId) {
    process.exitCode = 1;
    say(`${count(sightings.size, 'different finding')} on ${affected} of ${count(scanned, 'page')}.`);
    say(`Accept one that belongs to the site by its id: ${commandLine('noise', 'accept', file, firstId)}`);
  } else if (scanned) {
    say(`No findings on ${count(scanned, 'page')}.`);
  }
  await sendAlerts?.({ findings: [...sightings.values()] });
}

async function prepareReading(
  sources: readonly string[],
  { block, render, ...flags }: Flags,
): Promise<{ reader: PageReader; copies?: Map<string, string> }> {
  const access = { render, settings: await settingsOf(flags) };
  if (block === undefined) return { reader: new PageReader(access, { asSent: true }) };
  const { ByteKeepingReader, planCopies } = await import('../../../jobs/noise/copies.js');
  return {
    copies: planCopies(sources, block),
    reader: render ? new PageReader(access) : new ByteKeepingReader(access),
  };
}

function describeFinding({ id, reason, path, html }: Finding): string[] {
  return [`${reason} [${id}]`, path, shorten(html, LONGEST_MARKUP_SHOWN)].map(oneLine);
}

function describePage(source: string, findings: readonly Finding[]): string {
  const paragraphs = findings.map((finding) => `  ${describeFinding(finding).join('\n    ')}\n`);
  return `${oneLine(withoutCredentials(source))}\n${paragraphs.join('')}\n`;
}
