import { parseArgs } from 'node:util';
import { MEMBER, MODES, startDemo } from './site.mjs';

const USAGE =
  'node demo/serve.mjs [--port N] [--mode MODE] [--size N] [--edition N] [--duplicate-urls] [--inject HTML]';

function readOptions() {
  const text = { type: 'string' };
  const options = { port: text, size: text, edition: text, mode: text, inject: text };
  const { values } = parseArgs({ options: { ...options, 'duplicate-urls': { type: 'boolean', default: false } } });
  const { 'duplicate-urls': duplicateUrls, mode = 'normal', inject = '', ...numbers } = values;
  const numeric = Object.entries(numbers).map(([name, value]) => [name, Number(value)]);
  return { duplicateUrls, mode, inject, ...Object.fromEntries(numeric) };
}

try {
  const { url } = await startDemo(readOptions());
  console.log(`The demo shop is at ${url}/catalogue (Ctrl-C stops it).`);
  console.log(`Sign in as "${MEMBER.username}" with the password "${MEMBER.password}".`);
  console.log(`Add ?mode= to an address to see it as: ${MODES.slice(1).join(', ')}.`);
} catch (error) {
  console.error(`${error.message}\nUsage: ${USAGE}`);
  process.exitCode = 2;
}
