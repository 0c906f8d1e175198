const USER_AND_PASSWORD = /:\/\/[^\s/?#]*@/g;
const SECRET_PARAMETER =
  /([?&;][\w-]{0,30}(?:token|key|secret|passw(?:or)?d|pwd|sess(?:ion)?_?id|signature|sig|auth)=)[^\s&;#"']+/gi;
/** A key that picks data or its order, and opens nothing. */
const DATA_KEY =
  /^.(?:sort|order|group|filter|search|cat(?:egory)?|(?:next_?)?page|next|continuation|lang)[_-]?(?:key|token)=/i;

export function withoutUserAndPassword(text: string): string {
  return text.replace(USER_AND_PASSWORD, '://');
}

/** Each as its name with the equals sign, and its value. */
export function secretParametersIn(address: string): [name: string, value: string][] {
  return [...address.matchAll(SECRET_PARAMETER)]
    .filter(([whole]) => !DATA_KEY.test(whole) && !whole.endsWith('=***'))
    .map(([whole, name = '']) => [name.slice(1), whole.slice(name.length)]);
}

/** The text without the passwords and tokens of the addresses in it. */
export function withoutCredentials(text: string): string {
  return withoutUserAndPassword(text).replace(SECRET_PARAMETER, (whole, name: string) =>
    DATA_KEY.test(name) ? whole : `${name}***`,
  );
}
