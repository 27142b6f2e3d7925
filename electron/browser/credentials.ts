/** Tells a site's credentials from the other things that it stores in the browser, by their names and looks. */

const CREDENTIAL_NAME =
  /token|jwt|auth(?!or)|credential|sess(ion|id)|secret|csrf|xsrf|\bsid\b|\blog(ged)? ?in|oidc|msal|remember/;
const VIEW_NAME = /\b(draft|filter|search|query|sort|autosave|unsaved|recent)/;
/** Sites end a session by these, and ask again for consent without them. */
const UPKEEP_NAME = /expir|\b(exp|until|ttl|issued|last activ)|consent|gdpr|optanon|\bcookie/;
const OPAQUE = /^(?=.*\d)(?=.*[a-z])(Bearer )?[\w.~+/=%:|-]{20,}$/i;
/** Seconds or milliseconds since 1970. */
const MOMENT = /^[12]\d{9}(\d{3})?$/;
/** A shorter value turns up by chance inside other texts. */
const SHORTEST_PART = 4;

function spaced(name: string): string {
  return name
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .replace(/[^a-z\d]+/gi, ' ')
    .toLowerCase();
}

export const namesView = (name: string): boolean => VIEW_NAME.test(spaced(name));
export const namesCredential = (name: string): boolean => CREDENTIAL_NAME.test(spaced(name));
export const isUpkeep = (name: string, text: string): boolean => UPKEEP_NAME.test(spaced(name)) || MOMENT.test(text);

function formsOf(value: string): string[] {
  const inAddress = new URLSearchParams({ '': value }).toString().slice(1);
  const forms = [value, JSON.stringify(value).slice(1, -1), inAddress, inAddress.replaceAll('+', '%20')];
  return forms.map((form) => form.toLowerCase());
}

/** Whether one of the task's values is in the text, plainly or encoded. */
export function holds(held: string, values: readonly string[]): boolean {
  const texts = [held, Buffer.from(held, 'base64').toString()].map((text) => text.toLowerCase());
  const isIn = (value: string, text: string): boolean =>
    formsOf(value).some((form) => (value.length < SHORTEST_PART ? text === form : text.includes(form)));
  return values.some((value) => texts.some((text) => isIn(value, text)));
}

/** A token can begin with the user's name, so what is left without the task's values decides. */
export function looksOpaque(text: string, values: readonly string[]): boolean {
  const rest = values
    .filter(({ length }) => length >= SHORTEST_PART)
    .flatMap(formsOf)
    .reduce((left, form) => left.replaceAll(form, ''), text.toLowerCase());
  return OPAQUE.test(rest) && !holds(Buffer.from(text, 'base64').toString(), values);
}
