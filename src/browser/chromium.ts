import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { Browser, LaunchOptions } from '@playwright/test';
import { onDemand } from '../base/on-demand.js';
import { messageOf, WrapwrightError } from '../base/problem.js';

const playwright = onDemand<typeof import('@playwright/test')>('@playwright/test');

const PROGRAM_NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'microsoft-edge'];
const MAC_PROGRAMS = ['Chromium', 'Google Chrome', 'Microsoft Edge'];
const WINDOWS_PROGRAMS = [
  'Chromium/Application/chrome.exe',
  'Google/Chrome/Application/chrome.exe',
  'Microsoft/Edge/Application/msedge.exe',
];
const HOW_TO_GET_ONE =
  'Run "npx playwright install chromium", or set WRAPWRIGHT_CHROMIUM to the path of Chromium or Chrome.';

const SANDBOX_FAILURE = /sandbox(?:ing failed|[ _](?:helper|host|linux))|usable sandbox|namespace|zygote/i;
const NOWHERE = 'none://none/';

/** The browser asks for the pages that we name and nothing else. */
export const QUIET_ARGUMENTS = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-domain-reliability',
  '--disable-quic',
  '--disable-sync',
  '--no-first-run',
  '--no-pings',
  // These services have no switch, so each gets an address that is on no network.
  `--autofill-server-url=${NOWHERE}`,
  `--component-updater=url-source=${NOWHERE}`,
  `--gaia-config-contents=${JSON.stringify({ urls: { list_accounts_url: { url: NOWHERE } } })}`,
  `--gcm-checkin-url=${NOWHERE}`,
];

function systemPlaces(): string[] {
  const { PATH = '', LOCALAPPDATA, PROGRAMFILES, 'PROGRAMFILES(X86)': olderPrograms } = process.env;
  const inFolders = (folders: (string | undefined)[], names: string[]): string[] =>
    names.flatMap((name) => folders.flatMap((folder) => (folder ? join(folder, name) : [])));
  return [
    ...inFolders(PATH.split(delimiter), PROGRAM_NAMES),
    ...MAC_PROGRAMS.map((name) => `/Applications/${name}.app/Contents/MacOS/${name}`),
    ...inFolders([LOCALAPPDATA, PROGRAMFILES, olderPrograms], WINDOWS_PROGRAMS),
  ];
}

/** Where Playwright keeps its own Chromium, whether or not it is installed. */
function playwrightsOwn(): string {
  return playwright().chromium.executablePath();
}

/** The path of the browser: WRAPWRIGHT_CHROMIUM, then Playwright's own, then the system's. */
export function findChromium(): string {
  const setting = process.env.WRAPWRIGHT_CHROMIUM;
  const found = (setting ? [setting] : [playwrightsOwn(), ...systemPlaces()]).find((path) => existsSync(path));
  if (found) return found;
  throw new WrapwrightError({
    code: 'no-browser',
    message: setting
      ? `WRAPWRIGHT_CHROMIUM is ${setting}, and there is no such file.`
      : 'This job needs Chromium, and none was found.',
    next: HOW_TO_GET_ONE,
  });
}

/** For `chromium.launch`, or for `use.launchOptions` in a Playwright config. */
export function chromiumOptions(): LaunchOptions {
  const path = findChromium();
  // Left to itself, Playwright starts its lighter headless shell.
  return { executablePath: path === playwrightsOwn() ? undefined : path, args: QUIET_ARGUMENTS };
}

export async function launchChromium(options: LaunchOptions = {}): Promise<Browser> {
  const found = options.channel || options.executablePath ? {} : chromiumOptions();
  const launch = (chromiumSandbox: boolean): Promise<Browser> =>
    playwright().chromium.launch({
      chromiumSandbox,
      // A program that listens for a signal stops in its own way.
      handleSIGINT: !process.listenerCount('SIGINT'),
      handleSIGTERM: !process.listenerCount('SIGTERM'),
      ...found,
      ...options,
      args: [...QUIET_ARGUMENTS, ...(options.args ?? [])],
    });
  try {
    // Root cannot have the sandbox, and neither can a container without user namespaces.
    if (process.getuid?.() === 0 || options.chromiumSandbox !== undefined) return await launch(false);
    return await launch(true).catch((error: unknown) => {
      if (SANDBOX_FAILURE.test(messageOf(error))) return launch(false);
      throw error;
    });
  } catch (error) {
    const message = `Chromium did not start. ${messageOf(error).split('\n')[0]}`;
    throw new WrapwrightError({ code: 'no-browser', message, next: HOW_TO_GET_ONE }, { cause: error });
  }
}

/** Stops a command that opens a window where none can be shown. `instead` says how to do its job without one. */
export function requireDisplay(command: string, instead: string): void {
  const { DISPLAY, WAYLAND_DISPLAY } = process.env;
  if (process.platform === 'darwin' || process.platform === 'win32' || DISPLAY || WAYLAND_DISPLAY) return;
  throw new WrapwrightError({
    code: 'no-display',
    message: `${command} opens a browser window, and there is no display here (DISPLAY is not set).`,
    next: `Run it on a desktop, or over "ssh -X". ${instead}`,
  });
}
