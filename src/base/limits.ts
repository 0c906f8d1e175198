export const MEGABYTE = 1024 * 1024;

/** The largest page that is read, from a file or the network, before and after decompression. */
export const MOST_PAGE_BYTES = 50 * MEGABYTE;

/** The largest file of another kind, such as a wrapper, a filter list or a table of URLs. */
export const MOST_TEXT_BYTES = 200 * MEGABYTE;
