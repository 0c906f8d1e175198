interface OutlineRequest {
  elements: Element[];
  colour: string;
  label: string;
  /** Dims the rest of the page. */
  isSpotlit: boolean | undefined;
}

/** Draws a box around each element, and the label on the first. Gives how far down the page the boxes reach. */
export function drawOutlines({
  elements,
  colour,
  label,
  isSpotlit,
}: OutlineRequest): { top: number; bottom: number } | undefined {
  const LABEL_HEIGHT = 18;
  const layer = document.createElement('ww-outlines');
  layer.setAttribute('data-ww-ignore', '');
  layer.style.cssText = 'all: initial; position: absolute; top: 0; left: 0; z-index: 2147483647; pointer-events: none';
  const root = layer.attachShadow({ mode: 'closed' });
  document.documentElement.append(layer);
  const origin = layer.getBoundingClientRect();
  const boxes = elements
    .map((element) => element.getBoundingClientRect())
    .filter(({ width, height }) => width || height);
  for (const { top, left, width, height } of boxes) {
    const box = root.appendChild(document.createElement('div'));
    box.style.cssText = `position: absolute; top: ${top - origin.top}px; left: ${left - origin.left}px;
      width: ${width}px; height: ${height}px; outline: 2px solid; outline-offset: 1px`;
    box.style.color = colour;
  }
  const [first] = boxes;
  if (!first) return undefined;
  const tag = root.children[0]?.appendChild(document.createElement('div')) as HTMLElement;
  tag.textContent = label;
  tag.style.cssText = `position: absolute; right: -3px; ${first.top + scrollY < LABEL_HEIGHT ? 'top' : 'bottom'}: 100%;
    padding: 0 5px; color: white; font: 600 12px/${LABEL_HEIGHT}px system-ui, sans-serif; white-space: nowrap`;
  tag.style.backgroundColor = colour;
  if (isSpotlit) {
    const { scrollWidth, scrollHeight } = document.documentElement;
    const holes = boxes.map(
      ({ top, left, width, height }) => `M${left - origin.left} ${top - origin.top}v${height}h${width}v${-height}z`,
    );
    const veil = root.insertBefore(document.createElement('div'), root.firstChild);
    veil.style.cssText = `position: absolute; width: ${scrollWidth}px; height: ${scrollHeight}px; background: #ffffffb8;
      clip-path: path("M0 0H${scrollWidth}V${scrollHeight}H0z${holes.join('')}")`;
  }
  return { top: first.top + scrollY, bottom: (boxes.at(-1) ?? first).bottom + scrollY };
}

export function removeOutlines(): void {
  for (const layer of document.querySelectorAll('ww-outlines')) layer.remove();
}
