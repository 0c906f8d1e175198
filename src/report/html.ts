/** Markup that is safe to place in a page. It is a class so that no parsed JSON can pass for it. */
class Html {
  readonly #markup: string;

  constructor(markup: string) {
    this.#markup = markup;
  }

  toString(): string {
    return this.#markup;
  }
}

export type { Html };

/** What a template takes. `null`, `undefined` and `false` give nothing, so `ok && html`…`` works. */
export type Content = Html | string | number | boolean | null | undefined | readonly Content[];

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&#39;' };

/** Escapes every interpolated value that is not itself `html`. Attribute values must stand in quotes. */
export function html(parts: TemplateStringsArray, ...values: Content[]): Html {
  return new Html(parts.map((part, index) => part + markupOf(values[index])).join(''));
}

function markupOf(content: Content): string {
  if (content instanceof Html) return content.toString();
  if (Array.isArray(content)) return content.map(markupOf).join('');
  return String(content === false ? '' : (content ?? '')).replace(/[&<>"']/g, (mark) => ENTITIES[mark] ?? mark);
}
