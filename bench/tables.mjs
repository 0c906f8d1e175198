// Joins and compares two crawls of a generated shop, in which every record has a page of its own.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { writePiecesAtomically } from '../dist/disk/files.js';
import { measureWrapwright, printRatio } from './support/measure.mjs';

const PAGE_SIZE = 50;
const CHANGED_ONE_IN = 100;
const MOST_MEGABYTES = 500;
const SHOP = 'https://shop.example';

function* crawlOf(records, day) {
  const line = (source, data, wrapper, referrer) =>
    `${JSON.stringify({ source, url: source, data, wrapper, referrer })}\n`;
  for (let first = 0; first < records; first += PAGE_SIZE) {
    const ids = Array.from({ length: PAGE_SIZE }, (_, step) => first + step);
    const product = ids.map((id) => ({ name: `Boot ${id}`, price: id % 200, link: `${SHOP}/products/${id}` }));
    const next = first + PAGE_SIZE < records ? `${SHOP}/?from=${first + PAGE_SIZE}` : null;
    const list = `${SHOP}/?from=${first}`;
    yield line(list, { product, next }, 'shop', first ? SHOP : null);
    for (const id of ids.reverse()) {
      const stock = id % CHANGED_ONE_IN ? 5 : day;
      yield line(`${SHOP}/products/${id}`, { sku: `B-${id}`, stock, size: [41, 42] }, 'product', list);
    }
  }
}

async function measure(records) {
  const cwd = mkdtempSync(join(tmpdir(), 'wrapwright-bench-'));
  try {
    for (const day of [1, 2]) writePiecesAtomically(join(cwd, `${day}.jsonl`), crawlOf(records, day));
    const joined = ['--rows', 'product', '--join', 'product.link'];
    const exported = await measureWrapwright(['export', '1.jsonl', ...joined, '--output', 'table.csv'], { cwd });
    const compared = await measureWrapwright(['diff', '1.jsonl', '2.jsonl', ...joined], { cwd, exitCodes: [1] });
    if (!exported.stderr.includes(`${records} rows`)) throw new Error(exported.stderr);
    if (!compared.stderr.includes(` ${(records / CHANGED_ONE_IN).toLocaleString('en')} changed`))
      throw new Error(compared.stderr);
    return { export: exported, diff: compared };
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

const records = Number(process.argv[2] ?? 1_000_000);
const [small, large] = [await measure(records / 10), await measure(records)];
for (const command of ['export', 'diff']) {
  const label = `${command} --join, ${records.toLocaleString('en')} records`;
  printRatio(`${label}: CPU time against a tenth`, large[command].cpuMs, small[command].cpuMs, { atMost: 12 });
  printRatio(`${label}: memory against the aim`, large[command].peakMb, MOST_MEGABYTES, { atMost: 1, unit: 'MB' });
}
