import { attribute, type Page } from './tree.js';

const CODES = ['step-failed', 'cut-short', 'not-ready', 'stopped-early', 'no-results'] as const;

/** Something that happened on the way to a rendered page. It is frozen with the page, so whoever judges it knows. */
export interface Trace {
  code: (typeof CODES)[number];
  message: string;
}

export function isTraced(code: string): code is Trace['code'] {
  return (CODES as readonly string[]).includes(code);
}

/** A line for each, as the attribute of a frozen page's root holds them. */
export function writeTraces(traces: readonly Trace[]): string {
  return traces.map(({ code, message }) => `${code} ${message.replace(/\s+/g, ' ')}`).join('\n');
}

export function tracesOf({ rendered, elements: [root] }: Page): Trace[] {
  const lines = (rendered && root && attribute(root, 'data-ww-trace')?.split('\n')) || [];
  return lines.flatMap((line) => {
    const [code = '', message = ''] = line.split(/ (.*)/);
    return isTraced(code) ? { code, message } : [];
  });
}
