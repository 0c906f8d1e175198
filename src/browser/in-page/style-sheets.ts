import { registry } from './registry.js';

/** A sheet that cannot be read here, such as one from another host, is an `@import` of its address. */
export interface StyleSheet {
  css: string;
  base: string;
}

export interface ScopeStyles {
  sheets: StyleSheet[];
  /** The `src` of each picture as it is written, and the address that is shown for it. */
  pictures: [written: string, shown: string][];
}

/** The styles in force in each shadow host's root, or for `undefined` in the document. Those made by scripts too. */
export function readStyleSheets(hostIds: (number | undefined)[]): ScopeStyles[] {
  const cssOf = (sheet: CSSStyleSheet): string => {
    const media = sheet.media.mediaText;
    try {
      const rules = [...sheet.cssRules].map((rule) => rule.cssText).join('\n');
      return media ? `@media ${media} {\n${rules}\n}` : rules;
    } catch {
      return `@import ${JSON.stringify(sheet.href)} ${media};`;
    }
  };
  return hostIds.map((id) => {
    const root = id === undefined ? document : registry().elementOf(id)?.shadowRoot;
    if (!root) return { sheets: [], pictures: [] };
    const sheets = [...root.styleSheets, ...root.adoptedStyleSheets].filter((sheet) => !sheet.disabled);
    const pictures = [...root.querySelectorAll<HTMLImageElement>('img[src]')].filter((picture) =>
      picture.checkVisibility(),
    );
    return {
      sheets: sheets.map((sheet) => ({ css: cssOf(sheet), base: sheet.href ?? document.baseURI })),
      pictures: pictures.map((picture) => [picture.getAttribute('src') ?? '', picture.currentSrc || picture.src]),
    };
  });
}
