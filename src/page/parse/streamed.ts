import { attribute, type ElementNode, type Page } from '../tree.js';

/** The calls by which React completes a boundary (C, R) or a segment (S), and Solid a fragment. */
const MOVE = /\$R([CRS])\(\s*["']([^"']+)["']\s*,\s*["']([^"']+)["']|\$df\(\s*["']([^"']+)["']/g;
/** Without inline scripts, React names the same two elements on a template. */
const PLACE_ATTRIBUTES = ['data-bid', 'data-pid'];
const BOUNDARY_MARK = /<!--(\/?)\$[?!~]?-->/g;
/** Each round moves one level of parts that wait inside other parts. */
export const MOST_STREAMING_ROUNDS = 12;

interface Edit {
  start: number;
  end: number;
  text: string;
}

/** The id of each late part's box, by the id of the template that holds its place. */
function movesOn({ elements, html }: Page): Map<string, string> {
  const moves = new Map<string, string>();
  for (const element of elements) {
    if (element.tag === 'script') {
      for (const [, kind, first = '', second = '', fragment] of html.slice(element.start, element.end).matchAll(MOVE)) {
        if (fragment) moves.set(`pl-${fragment}`, fragment);
        else moves.set(kind === 'S' ? second : first, kind === 'S' ? first : second);
      }
    } else if (element.tag === 'template') {
      const [place] = PLACE_ATTRIBUTES.flatMap((name) => attribute(element, name) ?? []);
      if (place) moves.set(place, attribute(element, 'data-sid') ?? '');
    }
  }
  return moves;
}

/** Where the waiting notice after a place ends. Only comments mark that, and the tree has none. */
function noticeEnd(html: string, place: ElementNode, id: string): number {
  if (id.startsWith('pl-')) return Math.max(place.end, html.indexOf(`<!--${id}-->`, place.end));
  if (!html.endsWith('<!--$?-->', place.start)) return place.end;
  let depth = 1;
  BOUNDARY_MARK.lastIndex = place.end;
  for (let mark = BOUNDARY_MARK.exec(html); mark; mark = BOUNDARY_MARK.exec(html)) {
    depth += mark[1] ? -1 : 1;
    if (!depth) return mark.index;
  }
  return place.end;
}

/**
 * A server that streams sends slow parts last, in hidden boxes, each with a script that moves it into the place of a
 * waiting notice. Gives the markup with one round of those moves made, or nothing if there are none left.
 */
export function withStreamedPartsInPlace(page: Page): string | undefined {
  const { html, elements } = page;
  const isPlace = (element: ElementNode): boolean => element.tag === 'template' && !!attribute(element, 'id');
  if (page.rendered || !elements.some(isPlace)) return undefined;
  const byId = new Map(elements.map((element) => [attribute(element, 'id'), element]));
  const waiting = [...movesOn(page)].flatMap(([id, boxId]) => {
    const [place, box] = [byId.get(id), byId.get(boxId)];
    return place?.tag === 'template' && box && box.start >= place.end ? [{ id, place, box }] : [];
  });
  const edits = waiting.flatMap(({ id, place, box }): Edit[] => {
    // A box moves once its own places are filled.
    if (waiting.some((inner) => box.start < inner.place.start && inner.place.start < box.end)) return [];
    const text = html.slice(box.start, box.end).replace(/^<[^>]*>|<\/[^<>]*>$/g, '');
    return [
      { start: place.start, end: noticeEnd(html, place, id), text },
      { start: box.start, end: box.end, text: '' },
    ];
  });
  let [edited, from] = ['', 0];
  for (const { start, end, text } of edits.sort((a, b) => a.start - b.start)) {
    if (start >= from) [edited, from] = [edited + html.slice(from, start) + text, end];
  }
  return from ? edited + html.slice(from) : undefined;
}
