import { type Command, InvalidArgumentError } from 'commander';
import { type FileKind, replaceOwnFile } from '../../disk/replace.js';
import { openWrapperFolder } from '../../store/wrapper-folder.js';
import { IDENTIFIER, typeNameFor, typeScriptFor } from '../../wrapper/typescript.js';
import { withExamples } from '../options.js';
import { print, say } from '../terminal.js';

const TYPES: FileKind = { name: 'a module that this command wrote', sign: /^\/\/ Written by `wrapwright types`/m };

function typeName(typed: string): string {
  if (IDENTIFIER.test(typed)) return typed;
  throw new InvalidArgumentError('Give a name such as ShopData.');
}

export function define(command: Command): void {
  withExamples(command, 'types wrappers/shop', 'types wrappers/shop --name Catalogue --output src/catalogue.ts')
    .argument('<wrapper>', 'a wrapper folder or its wrapper.yaml')
    .option('--name <name>', "the type's name (default: from the folder's, as in ShopData)", typeName)
    .option('-o, --output <file>', 'write to this file, not to standard output')
    .action(async (path: string, { name, output }: { name?: string; output?: string }) => {
      const wrapper = openWrapperFolder(path);
      const text = typeScriptFor(wrapper.definition, name ?? typeNameFor(wrapper.name));
      if (output === undefined) return print(text);
      replaceOwnFile(output, TYPES, text);
      say(`Wrote ${output}`);
    });
}
