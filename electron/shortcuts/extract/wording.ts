/** Judging a site's words without keeping them. */
import { saysNoSuchThing } from '../../page/reading/absence-words';

const NOTICE = new RegExp(
  [
    String.raw`did you mean|\binstead\b|\bsimilar\b|\bno (exact |\p{L}+ )?(results?|match|hits)|nothing (was )?found`,
    String.raw`\b(sign(ed)?|log(ged)?) ?(in|out|on)\b|\bexpired\b|\berror\b|\bfailed\b|unavailable|maintenance|\bdenied\b`,
    String.raw`try again|too many|only the first|\btruncated\b|\bincomplete\b|\bpartial\b|captcha`,
    'meinten sie|stattdessen|fehler|anmelden|vouliez-vous|erreur|connectez-vous|quiso decir|quisiste decir|inicia sesión',
    'ошибка|имели в виду|错误|请登录|エラー|もしかして',
  ].join('|'),
  'iu',
);

export const soundsLikeNotice = (text: string): boolean =>
  text.length < 400 && (NOTICE.test(text) || saysNoSuchThing(text));

/** Without the numbers, ids and tokens that differ from one answer to the next. */
export const withoutNumbers = (text: string): string =>
  text.replace(/[\w+/=-]{20,}|\w+/g, (word) => (/\d/.test(word) ? '#' : word)).replace(/#([.,:/ -]?#)+/g, '#');

/** Such as `open` or `on_hold`. */
export const looksLikeState = (text: string): boolean => /^\p{L}{0,16}([_-]\p{L}{1,12}){0,2}$/u.test(text);

/** A link's form decides what it is made whole against. */
export const formOfAddress = (address: string): string =>
  /^([a-z]+:|\/\/|[/?#]|$)/i.exec(address.trim())?.[0] ?? 'relative';
