import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { folderWith, ROOT, run } from '../support/cli.js';

test('a wrong direction, a circle and an impure import are each named', async () => {
  const folder = folderWith({
    'base/a.ts': "import { b } from '../page/b.js';",
    'page/b.ts': "import type { C } from './c.js';\nimport 'node:fs';",
    'page/c.ts': "await import('./b.js');",
    'disk/d.ts': "import 'node:fs';\nexport { c } from '../page/c.js';",
  });
  const { code, stderr } = await run(process.execPath, [join(ROOT, 'scripts/check-layers.mjs'), folder]);
  expect(code).toBe(1);
  expect(stderr.trim().split('\n')).toEqual([
    'base/a.ts imports page/b.ts, which is in a later layer.',
    'page/b.ts imports node:fs, but its layer is pure.',
    'Circle: page/b.ts -> page/c.ts -> page/b.ts',
  ]);
});
