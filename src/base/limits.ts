export const MEGABYTE = 1024 * 1024;

/** The largest page that is read, from a file or the network, before and after decompression. */
export const MOST_PAGE_BYTES = 50 * MEGABYTE;
