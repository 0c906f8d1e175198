// Loaded into a measured process with --require. At exit it writes what the process used, all threads together.
const { existsSync, readFileSync, writeSync } = require('node:fs');
const { isMainThread } = require('node:worker_threads');

const REPORT_DESCRIPTOR = 3;
const STATUS = '/proc/self/status';

// On Linux, maxRSS starts at the size of the parent that forked, which would hide a small child.
const peakKilobytes = () =>
  existsSync(STATUS) ? Number(/VmHWM:\s*(\d+)/.exec(readFileSync(STATUS, 'utf8'))[1]) : process.resourceUsage().maxRSS;

if (isMainThread && !process.send) {
  process.on('exit', () => {
    const { user, system } = process.cpuUsage();
    writeSync(REPORT_DESCRIPTOR, JSON.stringify({ cpuMs: (user + system) / 1000, peakMb: peakKilobytes() / 1024 }));
  });
}
