/** Important rules of a shadow root win over the page's, so the page can neither hide nor restyle the outlines. */
export const OVERLAY_STYLE = `
:host { all: initial !important; display: contents !important }
:host::before, :host::after, ::backdrop { display: none !important }
.top {
  all: initial; display: block; position: absolute; top: 0; left: 0; width: 0; height: 0;
  direction: ltr; pointer-events: none; font: 600 12px/20px system-ui, sans-serif;
}
.box { position: absolute; border-radius: 2px; outline: 1.5px solid var(--colour); outline-offset: 1px }
.match { background: color-mix(in srgb, var(--colour) 7%, transparent) }
.match.active { background: color-mix(in srgb, var(--colour) 20%, transparent); outline-width: 2px }
.attribute { outline-style: dotted; outline-width: 2px; outline-offset: 4px }
.match.record { background: none; outline-style: dashed; outline-offset: 3px; border-radius: 8px }
.offer { outline-style: dashed; outline-offset: 2px; border-radius: 8px; opacity: .55 }
.example, .negative { outline-width: 2.5px }
.negative { background: repeating-linear-gradient(135deg, #b3261e38 0 3px, transparent 3px 8px) }
.question { outline: 2.5px dashed var(--colour); outline-offset: 3px }
.example::after, .negative::after, .question::after {
  position: absolute; top: -11px; right: -13px; width: 16px; border-radius: 50%; box-shadow: 0 0 0 1.5px #fff;
  background: var(--colour); color: #fff; font-size: 10px; line-height: 16px; text-align: center;
}
.example::after { content: '✓' }
.negative::after { content: '✕' }
.question::after { content: '?' }
.hover { background: color-mix(in srgb, var(--colour) 10%, transparent); outline-width: 2px; box-shadow: 0 0 0 4px #fff9 }
.label {
  position: absolute; bottom: calc(100% + 6px); left: -3px; display: flex; gap: 8px; padding: 1px 8px; border-radius: 5px;
  background: var(--colour); color: #fff; white-space: nowrap; box-shadow: 0 1px 4px #0005;
}
.at-top .label { bottom: auto; top: min(100% + 6px, 60vh) }
.at-right .label { left: auto; right: -3px }
.hint { font-weight: 400; opacity: .85 }
.selection .box { background: #1c5bb055; outline: none }
`;
