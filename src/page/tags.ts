export const tagSet = (names: string): ReadonlySet<string> => new Set(names.trim().split(/\s+/));

/** Their start and end separate words. */
export const BLOCK_TAGS = tagSet(`
  address article aside blockquote body br button caption center dd details dialog dir div dl dt fieldset figcaption
  figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr html legend li listing main menu nav ol optgroup option p
  plaintext pre search section select summary table tbody td text textarea tfoot th thead title tr ul xmp`);

/** They hold code or fallback markup, which is never the page's text. */
export const CODE_TAGS = tagSet('iframe noembed noframes noscript script style template');

/** Their text is not markup, so it is written without escapes. */
export const RAW_TEXT_TAGS = tagSet('iframe noembed noframes noscript plaintext script style xmp');

/** Their content is for browsers that cannot draw them. */
export const FALLBACK_TAGS = tagSet('audio canvas meter progress video');

/** Hidden unless a style says otherwise. */
export const HIDDEN_TAGS = tagSet('area base datalist defs desc head link meta metadata param rp title');

export const VOID_TAGS = tagSet(
  'area base basefont bgsound br col embed frame hr img input keygen link meta param source track wbr',
);

export const HEADING_TAGS = tagSet('h1 h2 h3 h4 h5 h6');

export const STRUCK_TAGS = tagSet('del s strike');
