import { drawOutlines, removeOutlines } from '../in-page/outlines.js';
import type { LiveView } from '../live-view.js';

/** A longer page is cut to this many pixels, starting a little above its first outline if that would be missed. */
const MOST_HEIGHT = 4000;
const MARGIN_ABOVE = 300;

export interface Outline {
  /** Into the view's `tree.elements`. */
  indexes: readonly number[];
  /** A CSS colour on which white text can be read. */
  colour: string;
  label: string;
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
  try {
    for (const { indexes, colour, label } of outlines) {
      for (const { frame, elements } of await view.handlesOf(indexes)) {
        drawnIn.add(frame);
        const top = await frame.evaluate(drawOutlines, { elements, colour, label });
        if (frame === page.mainFrame()) highest = Math.min(highest, top ?? highest);
        await elements.dispose();
      }
    }
    const y = Number.isFinite(highest) && highest > MOST_HEIGHT - MARGIN_ABOVE ? highest - MARGIN_ABOVE : 0;
    const clip = { x: 0, y, width: page.viewportSize()?.width ?? MOST_HEIGHT, height: MOST_HEIGHT };
    return await page.screenshot({ type, fullPage: true, clip, animations: 'disabled', caret: 'initial' });
  } finally {
    await Promise.all([...drawnIn].map((frame) => frame.evaluate(removeOutlines)));
  }
}
