import { secretAttribute } from './secrets.js';

export function escapeMarkup(text: string, special: RegExp): string {
  return text.replace(special, (mark) => ({ '&': '&amp;', '<': '&lt;', '"': '&quot;' })[mark] ?? '&#13;');
}

/** What a person has typed or chosen, as attributes. `null` takes one away. */
export function formState(element: Element): Record<string, string | null> | undefined {
  const tag = element.localName;
  if (tag === 'option') {
    const { selected, defaultSelected, index } = element as HTMLOptionElement;
    const isImplied = index === 0 && !defaultSelected && !element.closest('select')?.multiple;
    return selected === defaultSelected || isImplied ? undefined : { selected: selected ? '' : null };
  }
  if (tag !== 'input' && tag !== 'meta') return undefined;
  const secret = secretAttribute(tag, (name) => element.getAttribute(name));
  if (secret) return { [secret]: null };
  const { type, checked, defaultChecked, value, defaultValue } = element as HTMLInputElement;
  if (type === 'checkbox' || type === 'radio') {
    return checked === defaultChecked ? undefined : { checked: checked ? '' : null };
  }
  return value === defaultValue || type === 'file' ? undefined : { value };
}

/** The attributes of a start tag. Ours are left out, apart from those that an earlier freeze wrote for good. */
export function writeAttributes(element: Element, changes: Record<string, string | null> | undefined): string {
  let written = '';
  const write = (name: string, value: string | null): void => {
    if (value !== null) written += ` ${name}="${escapeMarkup(value, /[&"\r]/g)}"`;
  };
  for (const stored of element.getAttributeNames()) {
    let name = stored;
    if (stored.startsWith('data-ww')) {
      if (stored.startsWith('data-ww-was-')) name = stored.slice('data-ww-was-'.length);
      else if (!/^data-ww-(url|base|scope)$/.test(stored)) continue;
    }
    if (name === 'nonce' || name === 'shadowrootmode' || changes?.[name] !== undefined) continue;
    const value = element.getAttribute(stored);
    const acts = name === 'http-equiv' && /refresh|security-policy|set-cookie/i.test(value ?? '');
    write(acts ? `data-ww-was-${name}` : name, value);
  }
  if (changes) for (const name of Object.keys(changes)) write(name, changes[name] ?? null);
  return written;
}
