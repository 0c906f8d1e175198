import type { Command } from 'commander';
import { withExamples } from '../options.js';
import { defineEval } from './noise/eval.js';
import { defineAccept, defineLearn } from './noise/model.js';
import { defineScan } from './noise/scan.js';

export function define(command: Command): void {
  defineLearn(command.command('learn').description("Learn a site's template, hosts and structure"));
  defineScan(command.command('scan').description('Find what was added to pages of a learned site'));
  defineAccept(command.command('accept').description('Accept findings as a part of the site'));
  defineEval(command.command('eval').description('Measure what cleaning does for clustering and classification'));
  withExamples(command, 'noise learn pages/ --output site.yaml', 'noise scan site.yaml https://shop.example/');
}
