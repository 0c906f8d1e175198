import { shownAs } from './look.js';
import { drawnChildren, registry } from './registry.js';

interface AdoptRequest {
  url: string | undefined;
  css: string;
  replacesOwnStyles: boolean;
  /** The tag of each element in our tree of the snapshot, and what the snapshot says of its look. */
  tags: string[];
  records: string[];
}

/** Sets a policy, which outlasts `setContent`. Tells whether scripts are now blocked. */
export function forbidScripts(policy: string): boolean {
  const meta = Object.assign(document.createElement('meta'), { httpEquiv: 'Content-Security-Policy', content: policy });
  const probe = Object.assign(document.createElement('script'), { text: 'document.currentScript.remove()' });
  document.head.append(meta);
  document.head.append(probe);
  return probe.isConnected;
}

/** Styles a snapshot that has just been opened, and gives the id of each element of our tree in it, or -1. */
export function adoptSnapshot({ url, css, replacesOwnStyles, tags, records }: AdoptRequest): number[] {
  const LONGEST_MISMATCH = 200;
  const SURE_RUN = 3;
  const unshield = (root: ParentNode): void => {
    for (const shield of root.querySelectorAll<HTMLTemplateElement>('template[data-ww-shield]')) {
      unshield(shield.content);
      shield.replaceWith(shield.content);
    }
  };
  unshield(document);
  if (replacesOwnStyles) for (const own of document.styleSheets) own.disabled = true;
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  document.adoptedStyleSheets = [sheet];

  const elements: Element[] = [];
  for (const pending = [document.documentElement as Element]; pending.length; ) {
    const element = pending.pop() as Element;
    elements.push(element);
    for (const child of drawnChildren(element).reverse()) if (child instanceof Element) pending.push(child);
  }

  // The two parsers differ on a few rare shapes, after which the lists agree again.
  const agree = (ours: number, theirs: number): boolean => tags[ours] === elements[theirs]?.localName;
  const nextAgreement = (ours: number, theirs: number): [number, number] => {
    for (let skip = 1; skip < LONGEST_MISMATCH; skip++) {
      for (const [i, j] of [
        [ours + skip, theirs],
        [ours, theirs + skip],
      ] as [number, number][]) {
        if (Array.from({ length: SURE_RUN }, (_, k) => agree(i + k, j + k)).every(Boolean)) return [i, j];
      }
    }
    return [ours + 1, theirs + 1];
  };
  const store = registry();
  const ids = tags.map(() => -1);
  store.replay = { url, records: new WeakMap() };
  for (let [ours, theirs] = [0, 0]; ours < tags.length && theirs < elements.length; ) {
    if (agree(ours, theirs)) {
      const element = elements[theirs++] as Element;
      store.replay.records.set(element, { record: records[ours] ?? '', shownAs: shownAs(element) });
      ids[ours++] = store.idOf(element);
    } else {
      [ours, theirs] = nextAgreement(ours, theirs);
    }
  }
  return ids;
}
