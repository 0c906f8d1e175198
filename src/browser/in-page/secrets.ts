/**
 * The attribute in which an element holds a password, a card number or a form's hidden token. A hidden field with a
 * plain value, such as a product's number, is data and stays. Saving a plain page asks the same question in Node.
 */
export function secretAttribute(tag: string, read: (name: string) => string | null | undefined): string | undefined {
  const secretNames = [
    /csrf|xsrf|token|nonce|secret|passw|pwd|sess|auth(?!or(?!i[sz]))|api.?key|form.?key/i,
    /signature|viewstate|validation|verif|captcha|saml/i,
    /(^|[^a-z])(sid|key|sig|hash|state|pass|otp)$/i,
  ];
  const name = `${read('name') ?? read('id') ?? ''}`;
  if (tag === 'meta') return /csrf|xsrf|token|nonce|secret/i.test(name) ? 'content' : undefined;
  if (tag !== 'input') return undefined;
  const type = read('type')?.toLowerCase();
  if (type === 'password' || /password|cc-(number|csc)|one-time-code/i.test(read('autocomplete') ?? '')) return 'value';
  // A "show password" button turns its field into a text field.
  if (type !== 'hidden') return (type ?? 'text') === 'text' && /passw|pwd/i.test(name) ? 'value' : undefined;
  const looksRandom = (run: string): boolean => (run.match(/\d[a-z]|[a-z]\d/gi)?.length ?? 0) >= 3;
  return secretNames.some((secret) => secret.test(name)) ||
    read('value')
      ?.match(/[\w+=-]{16,}/g)
      ?.some(looksRandom)
    ? 'value'
    : undefined;
}
