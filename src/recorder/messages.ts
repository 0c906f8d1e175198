import * as z from 'zod';

const LONGEST_TEXT = 10_000;

const id = z.int().nonnegative();
const text = z.string().max(LONGEST_TEXT);

/**
 * All that an open page can tell the recorder. Its own scripts could say the same, so nothing here names a file or an
 * address, or ends the recording: those commands come from the panel, which lives in another browser context.
 */
export const pageMessageSchema = z.discriminatedUnion('type', [
  /** The document has loaded, or has gained elements. */
  z.strictObject({ type: z.literal('changed') }),
  z.strictObject({ type: z.literal('point'), id: id.optional() }),
  /** `text` is how the element's text starts, which shows whether it has changed since it was last read. */
  z.strictObject({ type: z.literal('click'), id, text, confirms: z.boolean() }),
  z.strictObject({ type: z.literal('select'), id, text }),
  z.strictObject({ type: z.literal('key'), key: z.string().max(40) }),
]);

export type PageMessage = z.infer<typeof pageMessageSchema>;
export type Gesture = Exclude<PageMessage, { type: 'changed' }>;

/** A control of the panel was used. `name` is its `data-do`. */
export interface PanelCommand {
  name: string;
  value: string;
}
