import { SetupError } from './machine.mjs';

/** @typedef {import('./machine.mjs').Machine} Machine */

const DOWNLOAD = 'npx playwright install chromium';
const LIBRARIES = 'npx playwright install-deps chromium';
const HEADLESS_SHELL = 'chromium-headless-shell';

/** How each package manager installs, and what it calls the programs. */
const MANAGERS = {
  'apt-get': {
    install: 'sudo apt-get update && sudo apt-get install',
    names: { chromium: 'chromium', Xvfb: 'xvfb xauth', 'redis-server': 'redis-server', openssl: 'openssl' },
  },
  dnf: {
    install: 'sudo dnf install',
    names: { chromium: 'chromium', Xvfb: 'xorg-x11-server-Xvfb', 'redis-server': 'redis', openssl: 'openssl' },
  },
  brew: { install: 'brew install', names: { chromium: '--cask google-chrome', 'redis-server': 'redis' } },
  winget: { install: 'winget install', names: { chromium: 'Google.Chrome' } },
};

/** @param {Machine} machine */
function adviceFor(program, { platform, has }) {
  const manager = MANAGERS[{ darwin: 'brew', win32: 'winget' }[platform] ?? ['apt-get', 'dnf'].find(has)];
  if (manager?.names[program]) return `Run: ${manager.install} ${manager.names[program]}`;
  if (platform === 'win32') return 'It has no Windows build. Run "wsl --install", then "npm test" in there.';
  return `Install ${program} with your system's package manager.`;
}

/** What goes before a command to run it as root without a question; nothing if apt-get is out of reach. */
function aptPrefix({ platform, isRoot, has, probe }) {
  if (platform !== 'linux' || !has('apt-get')) return undefined;
  if (isRoot) return '';
  return probe('sudo -n true') ? 'sudo -n ' : undefined;
}

/** @param {string[]} programs @param {Machine} machine */
function installWithApt(programs, machine) {
  const prefix = aptPrefix(machine);
  if (prefix === undefined) return;
  const names = programs.map((program) => MANAGERS['apt-get'].names[program] ?? program).join(' ');
  machine.say(`installing ${names} with apt-get.`);
  const apt = `${prefix}env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120`;
  // One unreachable source fails the update, and the others may still hold what we need.
  machine.run(`${apt} update`);
  machine.run(`${apt} install -y --no-install-recommends ${names}`);
}

/** @param {() => boolean} hasChromium @param {Machine} machine */
export function ensureChromium(hasChromium, machine) {
  if (hasChromium()) return;
  machine.say(`no Chromium was found; downloading Playwright's (${DOWNLOAD}).`);
  if (!machine.run(DOWNLOAD)) {
    machine.say("Playwright's download is not available.");
    installWithApt(['chromium'], machine);
  } else if (aptPrefix(machine) !== undefined) {
    machine.say(`installing the libraries that Chromium needs (${LIBRARIES}).`);
    if (!machine.run(LIBRARIES)) machine.say(`they were not installed. If Chromium does not start, run: ${LIBRARIES}`);
  }
  if (hasChromium()) return;
  throw new SetupError(
    `Chromium is missing. ${adviceFor('chromium', machine)}\nOr set WRAPWRIGHT_CHROMIUM to the path of Chromium or Chrome.`,
  );
}

/** Few tests need these, so the rest still run when one cannot be had. @param {Machine} machine */
export function ensureTestPrograms(machine) {
  const needed = machine.platform === 'linux' ? ['Xvfb', 'redis-server', 'openssl'] : ['redis-server'];
  const missing = () => needed.filter((program) => !machine.has(program));
  if (missing().length > 0) installWithApt(missing(), machine);
  for (const program of missing()) {
    machine.say(`${program} is missing, so the tests that need it will fail. ${adviceFor(program, machine)}`);
  }
}

/** The tests pass without it, but take longer. Playwright's own download has one already. @param {Machine} machine */
export function addHeadlessShell(machine) {
  const isWanted = machine.has('chromium') && !machine.has(HEADLESS_SHELL);
  if (isWanted && machine.probe(`apt-cache show ${HEADLESS_SHELL}`)) installWithApt([HEADLESS_SHELL], machine);
}
