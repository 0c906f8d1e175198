import * as z from 'zod';

const pageCount = z.number().int().positive();

export const templateSchema = z.strictObject({
  pages: z.number().int().nonnegative(),
  places: z.array(
    z.strictObject({
      place: z.string(),
      pages: pageCount,
      content: z.number().min(0).max(1),
      repeated: z.array(z.strictObject({ pages: pageCount, texts: z.array(z.string()) })).optional(),
    }),
  ),
});

/**
 * The places that a site's different `pages` share. Each says how many pages have it, how likely its text is to be
 * content, and which texts so many pages repeat in it.
 */
export type Template = z.infer<typeof templateSchema>;
