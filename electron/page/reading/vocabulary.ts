/** The words by which pages say what a value is. */

const set = (words: string): Set<string> => new Set(words.split(' '));

const MEANINGS = set(
  'title name price total amount cost date time status state author owner description summary snippet version number index ' +
    'quantity qty stock sku code email phone address city country category type rating label tag milestone company customer ' +
    'value location brand score salary excerpt role department reviews comments age user',
);
/** These head a column or caption a value, though a class of that name would say little. */
const CAPTIONS = set(
  'id no order invoice account created updated modified due balance size weight colour color model notes note region product ' +
    'payment delivery shipping tax subtotal reference priority website license contact mail mobile telephone zip postcode ' +
    'street manager assignee plan method year language availability material ' +
    'datum preis betrag stadt ort nummer kunde adresse telefon menge nom prix ville montant statut client téléphone ' +
    'nombre fecha precio ciudad estado importe cliente teléfono nome preço prezzo имя дата цена город статус сумма',
);
const CJK_CAPTIONS =
  /^.{0,4}(名称|姓名|名前|日期|日付|时间|价格|価格|金额|金額|状态|状態|编号|番号|地址|住所|电话|電話|类型|数量)$/;
/** Parts of class names that say how a thing is built, and not what it holds. */
const FILLER = set(
  'text item content body root inner outer wrapper wrap container box info meta link main primary secondary cell field ' +
    'typography small large muted left right top bottom header footer line block result card list heading caption button btn ' +
    'detail details data base medium ellipsis default light dark bold normal',
);
const UTILITY = new RegExp(
  '^([mp][trblxyse]?|[whzg]|min|max|gap|text|font|bg|border|rounded|shadow|flex|grid|col|items|justify|align|self|space|' +
    'divide|leading|tracking|line|overflow|whitespace|opacity|ring|size|top|left|right|bottom|inset|inline|cursor|' +
    'transition|duration|object|float|fw|fs|d|tw|gt|u|order|break|shrink|grow)(-|$)|' +
    '^(block|relative|absolute|truncate|italic|underline|uppercase|lowercase|capitalize|small|lead|group|ui|clearfix|h\\d)$',
);

export const ROW_ACTION =
  /^(edit|view|open|show|delete|remove|details?|select|share|save|reply|buy( now)?|add to \w+|(read|learn|see|view|show) (more|details?|all|\w+)|more( info)?|download|apply( now)?|hide|bearbeiten|löschen|modifier|supprimer|editar|eliminar|编辑|删除|查看|详情)\W*$/i;

export function wordsOf(name: string): string[] {
  return name
    .replace(/([a-z])([A-Z])/g, '$1-$2')
    .toLowerCase()
    .split(/[^\p{L}]+/u)
    .filter(Boolean);
}

/** A class that only styles, as Tailwind's and Bootstrap's helpers do. */
export function isUtility(className: string): boolean {
  return (
    UTILITY.test(className) &&
    !/^(order|line|group|size|text|grid|items)-(item|title|name|number|date|total|row|card|status|id)$/.test(className)
  );
}

export function meaningOf(name: string): string | undefined {
  const word = wordsOf(name).findLast((each) => MEANINGS.has(each));
  return word === 'index' ? 'number' : word;
}

/** The last word of a name that a developer chose, unless it is one that any element could have. */
export function hintOf(name: string): string | undefined {
  const words = wordsOf(name);
  const last = words.at(-1) ?? '';
  return words.length < 3 && last.length > 2 && /[aeiou]/.test(last) && !FILLER.has(last) ? last : undefined;
}

/** Such as "Price" or "Delivery date", but not "Price Waterhouse Ltd". */
export function readsLikeCaption(text: string): boolean {
  if (text.length > 30 || /\d/.test(text)) return false;
  const words = wordsOf(text);
  const isKnown = (word = ''): boolean => MEANINGS.has(word) || CAPTIONS.has(word);
  const isPhrase = words.length <= 3 && !/ \p{Lu}\p{Ll}/u.test(text);
  return CJK_CAPTIONS.test(text) || words.every(isKnown) ? words.length > 0 : isPhrase && words.some(isKnown);
}

const PATTERNS = {
  money:
    /^\D{0,6}(\p{Sc}|\b(EUR|USD|GBP|CHF)\b)\s?\d[\d.,\s]*\D{0,8}$|^\D{0,6}\d[\d.,\s]*(\p{Sc}|EUR|USD|GBP|CHF|kr|zł)\D{0,6}$/u,
  date: /^\d{1,4}([./-])\d\d?\1\d{2,4}\b|^(\d\d?\.? \p{L}{3,10}\.?,?|\p{L}{3,10}\.? \d\d?,?) \d{4}\b|^\w+ \w+ ago$/u,
  email: /^[^\s@]+@[^\s@]+\.\w+$/,
  phone: /^(\+\d|\(\d+\)|0\d+[ -])[\d ()-]{6,}$/,
  digits: /^\P{L}+$/u,
};

/** How a value is written. A count keeps its unit, so that "3 comments" differs from "3 points". */
export function patternOf(text: string): string {
  if (text.length > 60) return 'words';
  const known = Object.entries(PATTERNS).find(([, pattern]) => pattern.test(text))?.[0];
  const unit = /^\d[\d.,]*[kM]? (\p{Ll}{2,4})\p{Ll}*$/u.exec(text)?.[1];
  return known ?? (unit ? `count ${unit}` : /^\S*\d\S*$/.test(text) ? 'code' : 'words');
}

/** Without the colon, and the star of a required field. */
export function bareCaption(text: string): string {
  return text.replace(/^[\s*]+|[\s*:：]+$/g, '');
}

/** The caption that a text begins with, as in "City: Leeds", and the rest. */
export function splitCaption(text: string): { caption: string; rest: string } | undefined {
  const [, caption, rest] = /^(\p{L}[\p{L} .#/()'-]{0,30}?)\s?(?::\s+|：\s*)(\S.*)$/su.exec(text) ?? [];
  return caption && rest ? { caption, rest } : undefined;
}
