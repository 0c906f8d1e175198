import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { WrapwrightError } from '../../base/problem.js';
import { commandLine } from '../../base/shell.js';
import { findChromium } from '../../browser/chromium.js';
import { Renderer } from '../../browser/renderer.js';
import { readText, writeAtomically } from '../../disk/files.js';
import { httpUrl } from '../../net/http.js';
import type { WrapperFolder } from '../../store/wrapper-folder.js';
import { type Access, addressesOf, expandHeaders, expandVariables } from '../../wrapper/access/access.js';
import { type RunSettings, withSettings } from '../../wrapper/access/settings.js';
import { type Imported, importScript, openOrStartWrapper } from './import-script.js';
import { parseScript } from './script.js';

/** Runs the real `playwright codegen` until its window is closed, and imports what it wrote. */
export async function recordWithCodegen(path: string, url?: string, settings?: RunSettings): Promise<Imported> {
  const wrapper = withSettings(openOrStartWrapper(path), settings);
  const given = url ?? addressesOf(wrapper.definition)[0];
  const address = given && httpUrl(given).href;
  // Only its owner can read this folder, and the script in it may hold a password.
  const scratch = mkdtempSync(join(tmpdir(), 'wrapwright-codegen-'));
  const [file, sessionFile] = [join(scratch, 'recording.spec.js'), join(scratch, 'session.json')];
  let isWorthKeeping = false;
  try {
    const session = address ? await sessionArguments(wrapper, address, sessionFile) : [];
    await runCodegen(
      ['--output', file, ...session, ...settingArguments(wrapper.definition), ...(address ? [address] : [])],
      file,
    );
    const script = parseScript(readText(file), file);
    isWorthKeeping = script.tests.flat().length > 1;
    // Codegen writes down the settings that it was given, which the wrapper has already.
    const imported = await importScript(path, { ...script, settings: {} }, settings);
    isWorthKeeping = false;
    return imported;
  } catch (error) {
    if (!isWorthKeeping || !(error instanceof WrapwrightError)) throw error;
    const message = 'The recording is kept, with whatever you typed.';
    const next = `Fix it, and delete it once this has worked: ${commandLine('import', path, file)}`;
    throw new WrapwrightError([...error.problems, { code: 'recording-kept', place: { file }, message, next }]);
  } finally {
    rmSync(isWorthKeeping ? sessionFile : scratch, { recursive: true, force: true });
  }
}

async function sessionArguments({ definition, folder }: WrapperFolder, url: string, file: string): Promise<string[]> {
  const { login, settings }: Access = definition;
  if (!login && !settings?.storageState) return [];
  const renderer = new Renderer(definition, { folder });
  // A visit renews a session that has run out.
  const state = renderer.withPage(url, { starting: false, lenient: true }, (page) => page.context().storageState());
  writeAtomically(file, Buffer.from(JSON.stringify(await state.finally(() => renderer.close()))));
  return ['--load-storage', file];
}

export function settingArguments(definition: Access): string[] {
  const { locale, viewport, proxy } = definition;
  const settings = {
    lang: locale,
    'viewport-size': viewport && `${viewport.width},${viewport.height}`,
    // Every user of the machine can read a command line, and codegen takes no password from it anyway.
    'proxy-server': proxy && expandVariables(proxy, process.env).replace(/^(\w+:\/\/)?.*@/, '$1'),
    'user-agent': expandHeaders(definition, process.env)['user-agent'],
  };
  return Object.entries(settings).flatMap(([name, value]) => (value ? `--${name}=${value}` : []));
}

async function runCodegen(options: string[], output: string): Promise<void> {
  const program = createRequire(import.meta.url).resolve('@playwright/test/cli');
  // Codegen has no option for the browser's path, and reads only this variable.
  const env = { ...process.env, PWTEST_CLI_EXECUTABLE_PATH: findChromium() };
  const child = spawn(process.execPath, [program, 'codegen', '--target', 'playwright-test', ...options], {
    env,
    stdio: ['ignore', 'ignore', 'inherit'],
  });
  // Ctrl+C ends the recording, like closing the window.
  const endRecording = (): boolean => child.kill('SIGINT');
  process.once('SIGINT', endRecording);
  const [code] = await once(child, 'exit').finally(() => process.off('SIGINT', endRecording));
  if (existsSync(output)) return;
  throw new WrapwrightError({
    code: 'codegen-failed',
    message: `Playwright's codegen ended with status ${code} and wrote no script.`,
    next: 'See its message above.',
  });
}
