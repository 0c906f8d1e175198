// Writes the JSON Schema that editors use for wrapper.yaml. Run it with `npm run schema`.
import { writeFileSync } from 'node:fs';
import { wrapperJsonSchema } from '../dist/wrapper/json-schema.js';

const file = new URL('../schema/wrapper.schema.json', import.meta.url);
writeFileSync(file, `${JSON.stringify(wrapperJsonSchema(), null, 2)}\n`);
