import * as z from 'zod';

/** The `crawl` key of wrapper.yaml. */
export const crawlSchema = z.strictObject({
  follow: z
    .record(z.string(), z.string())
    .optional()
    .describe(
      'For each pattern that gives links, the wrapper that reads the linked page: a folder, or . for this one.',
    ),
});
