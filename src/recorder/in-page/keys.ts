/** A key as the recorder names it, such as `n`, `Shift+Enter` or `Control+z`. Nothing for the browser's own keys. */
export function keyName({ key, shiftKey, ctrlKey, metaKey, altKey }: KeyboardEvent): string | undefined {
  const modifier = ctrlKey || metaKey ? 'Control+' : shiftKey && key.length > 1 ? 'Shift+' : '';
  const name = modifier + (key.length > 1 ? key : key.toLowerCase());
  return !altKey && /^(Arrow\w+|(Shift\+)?Enter|F2|Control\+z|[a-z1-9])$/.test(name) ? name : undefined;
}
