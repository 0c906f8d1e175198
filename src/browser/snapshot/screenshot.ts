import { drawOutlines, removeOutlines } from '../in-page/outlines.js';
import type { LiveView } from '../live-view.js';

/** A longer page is cut to this many pixels, starting a little above its first outline if that would be missed. */
const MOST_HEIGHT = 4000;
const MARGIN = 300;

export interface Outline {
  /** Into the view's `tree.elements`. */
  indexes: readonly number[];
  /** A CSS colour on which white text can be read. */
  colour: string;
  label: string;
  /** The picture is cut to these elements, and the rest is dimmed. Draw it last. */
  isSpotlit?: boolean;
}

/** A picture of a live or replayed page with elements outlined. The page is left as it was. */
export async function screenshotWithOutlines(
  view: LiveView,
  outlines: readonly Outline[],
  type: 'png' | 'jpeg' = 'png',
): Promise<Buffer> {
  const { page } = view;
  const drawnIn = new Set([page.mainFrame()]);
  let highest = Number.POSITIVE_INFINITY;
  let spot: { top: number; bottom: number } | undefined;
  try {
    for (const { indexes, colour, label, isSpotlit } of outlines) {
      for (const { frame, elements } of await view.handlesOf(indexes)) {
        drawnIn.add(frame);
        const drawn = await frame.evaluate(drawOutlines, { elements, colour, label, isSpotlit });
        if (drawn && frame === page.mainFrame()) {
          highest = Math.min(highest, drawn.top);
          if (isSpotlit) spot = drawn;
        }
        await elements.dispose();
      }
    }
    const isFarDown = Number.isFinite(highest) && highest > MOST_HEIGHT - MARGIN;
    const y = Math.max(0, (spot?.top ?? (isFarDown ? highest : 0)) - MARGIN);
    const height = spot ? Math.min(MOST_HEIGHT, Math.max(spot.top, spot.bottom) + MARGIN - y) : MOST_HEIGHT;
    const clip = { x: 0, y, width: page.viewportSize()?.width ?? MOST_HEIGHT, height };
    return await page.screenshot({ type, fullPage: true, clip, animations: 'disabled', caret: 'initial' });
  } finally {
    await Promise.all([...drawnIn].map((frame) => frame.evaluate(removeOutlines)));
  }
}
