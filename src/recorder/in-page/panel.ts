import type { PanelCommand } from '../messages.js';
import { keyName } from './keys.js';

/** Sends the `data-do` of each control that is used, and the keys that are not typed into a field. */
export function listenToPanel(binding: string): void {
  const send = (name: string | undefined, value: string): void => {
    if (name) (window as unknown as Record<string, (command: PanelCommand) => void>)[binding]?.({ name, value });
  };
  addEventListener('click', ({ target }) => {
    const control = (target as Element).closest<HTMLElement>('[data-do]');
    if (control && !control.matches('input, select')) send(control.dataset.do, control.dataset.value ?? '');
  });
  addEventListener('change', ({ target }) => {
    const field = target as HTMLInputElement;
    send(field.dataset.do, field.type === 'checkbox' ? String(field.checked) : field.value);
    // The keys then work again, and the field shows what the recorder has made of it.
    field.blur();
  });
  addEventListener('keydown', (event) => {
    const [key, target] = [keyName(event), event.target as Element];
    if (!key || (target.matches('input, select') && key !== 'F2')) return;
    // With the pointer on the page, Enter is meant for what it points at, and not for the button that was last used.
    if (/^(Enter|Arrow)/.test(key) && document.documentElement.matches(':hover')) return;
    if (key === 'Enter' && target.matches('button:focus-visible')) return;
    event.preventDefault();
    send('key', key);
  });
}

/** Changes only what differs, so that focus, scrolling and a click that has begun all stay. */
export function showInPanel(markup: string): void {
  const patch = (old: Node, next: Node): void => {
    if (!(old instanceof Element && next instanceof Element && old.tagName === next.tagName)) {
      if (!old.isEqualNode(next)) (old as ChildNode).replaceWith(next);
      return;
    }
    for (const name of old.getAttributeNames()) if (!next.hasAttribute(name)) old.removeAttribute(name);
    for (const { name, value } of next.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
    const { value, checked } = next as HTMLInputElement;
    const [olds, nexts] = [[...old.childNodes], [...next.childNodes]];
    for (const [index, child] of nexts.entries()) {
      const known = olds[index];
      if (known) patch(known, child);
      else old.append(child);
    }
    for (const surplus of olds.slice(nexts.length)) surplus.remove();
    if (old.matches('input:not(:focus), select:not(:focus)')) Object.assign(old, { value, checked });
  };
  patch(document.body, new DOMParser().parseFromString(markup, 'text/html').body);
}
