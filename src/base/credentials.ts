const USER_AND_PASSWORD = /:\/\/[^\s/?#]*@/g;
const SECRET_PARAMETER =
  /([?&;][\w-]{0,30}(?:token|key|secret|passw(?:or)?d|pwd|sess(?:ion)?_?id|signature|sig|auth)=)[^\s&;#"']+/gi;
/** A key that picks data or its order, and opens nothing. */
const DATA_KEY = /^.(?:sort|order|group|filter|search|cat(?:egory)?|page|lang)[_-]?key=/i;

export function withoutUserAndPassword(text: string): string {
  return text.replace(USER_AND_PASSWORD, '://');
}

/** The text without the passwords and tokens of the addresses in it. */
export function withoutCredentials(text: string): string {
  return withoutUserAndPassword(text).replace(SECRET_PARAMETER, (whole, name: string) =>
    DATA_KEY.test(name) ? whole : `${name}***`,
  );
}
