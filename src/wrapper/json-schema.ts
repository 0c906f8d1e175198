import * as z from 'zod';
import { wrapperSchema } from './format.js';

/** An editor reads `value: 4.6` as a number, where we keep the text that was typed. */
const TYPED_TEXT = { type: ['string', 'number', 'boolean'] };

/** The schema of wrapper.yaml for editors. It lacks the rules that span several keys. */
export function wrapperJsonSchema(): object {
  const schema = z.toJSONSchema(wrapperSchema, {
    target: 'draft-7',
    io: 'input',
    override({ jsonSchema, path }): void {
      if (path.at(-1) === 'value')
        Object.assign(jsonSchema, { anyOf: [TYPED_TEXT, { type: 'array', items: TYPED_TEXT }], type: undefined });
      // Not every editor reads the Unicode classes in the pattern of a name.
      delete jsonSchema.propertyNames;
    },
  });
  return { title: 'A Wrapwright wrapper', ...schema };
}
