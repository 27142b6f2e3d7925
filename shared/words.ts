/** Wording that the recorder and replay both look for. */

const WORD_CHARACTER = /[\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}\d]/u;

/** Whether `part` stands in `text` at the start of a word. A number must stand whole, since 12 is not 120. */
export function holdsWord(text: string, part: string): boolean {
  const [whole, wanted] = [text.toLowerCase(), part.trim().toLowerCase()];
  if (!wanted) return false;
  for (let at = whole.indexOf(wanted); at >= 0; at = whole.indexOf(wanted, at + 1)) {
    const startsWord = !WORD_CHARACTER.test(whole.charAt(at - 1)) || !WORD_CHARACTER.test(wanted.charAt(0));
    const cutsNumber = /\d$/.test(wanted) && /\d/.test(whole.charAt(at + wanted.length));
    if (startsWord && !cutsNumber) return true;
  }
  return false;
}

export const SIGN_IN_WORDS =
  /^(log ?[io]n|sign[ -]?in|anmelden|einloggen|se connecter|connexion|iniciar sesión|acceder|entrar|accedi|inloggen|войти|вход|登录|登入|ログイン|로그인)(\s*(\/|or|with|to) .{1,30})?$/i;
export const SIGN_OUT_WORDS =
  /^(log ?(out|off)|sign[ -]?out|abmelden|se déconnecter|déconnexion|cerrar sesión|sair|esci|uitloggen|выйти|退出(登录)?|登出|ログアウト|로그아웃)$/i;

/** What a row's control is called when its name is not the row's own. */
export const ACTION_WORDS =
  /^(edit|view|open|show|details?|delete|remove|select|choose|download|more|manage|copy|print|编辑|查看|删除|详情)\b/i;
