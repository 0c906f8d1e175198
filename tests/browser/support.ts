import { selectAll } from '../../src/page/css.js';
import { parsePage } from '../../src/page/parse/parse.js';
import { textOf } from '../../src/page/text.js';

/** What a person sees in each match of the selector. */
export const textsIn = (html: string, selector: string) =>
  selectAll(parsePage(html).root, selector).map((element) => textOf(element));
