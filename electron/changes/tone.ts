/** Whether a site's sentence is good news or bad. */
import { anyOf } from './labels';

const DONE = anyOf(
  `saved sent submitted created added updated deleted removed placed (?<!(fully|double)[_-])booked confirmed received recorded registered
  published posted approved accepted completed? done paid stored uploaded scheduled queued success(ful(ly)?)? thanks?
  gespeichert gesendet erstellt angelegt gelöscht erfolgreich danke? enregistrée?s? envoyée?s? créée?s? supprimée?s? succès merci
  guardad[oa]s? enviad[oa]s? cread[oa]s? eliminad[oa]s? éxito gracias salv[oa] criad[oa] sucesso obrigad[oa] salvat[oa] inviat[oa] grazie
  opgeslagen verzonden bedankt zapisano wysłano sparad sparades tack сохран[её]н[оаы]? отправлен[оаы]? успешно спасибо`,
  '成功|已保存|已提交|已创建|已删除|しました|完了|되었습니다|완료|^ *(you(.| a)re )?all (set|good) *$',
);
const NOT = anyOf(
  `not never nothing cannot unable \\p{L}+n['’]t failed nicht nichts pas non não niet nie inte ikke ei не
  no(?=_(se|ha|fue|es|pudo|puede|\\p{L}+_(was|were|has|have)))`,
  '未|无法|不能|ません|않|없습니다',
);
const REFUSED = anyOf(
  `errors? fail(ed|ure) invalid denied declined rejected refused forbidden sorry unfortunately already duplicate
  insufficient exceed(s|ed) expired unavailable unable cannot can['’]t could_?n['’o]t must (is|are)_required
  not_(allowed|permitted|valid|possible|available|enough|found|authori[sz]ed) out_of_stock sold_out no_longer try_again
  too_(many|long|short|large|late|high|low) (is|are)_(locked|taken|blocked|full) went_wrong timed_out
  fehler fehlgeschlagen ungültig abgelehnt leider bereits erreur échec échoué invalide refusée? impossible déjà
  inválid[oa] rechazad[oa] ya_existe erro falhou errore impossibile fout mislukt ongeldig błąd misslyckades ошибка невозможно`,
  '失败|失敗|错误|錯誤|无效|已存在|不足|エラー|できません|실패|오류',
);
const BROKE = anyOf(
  `internal unexpected(ly)? unknown_error exception timed?_?out went_wrong network gateway connection`,
  '超时|异常',
);

const UNDER_WAY = anyOf(
  `please_wait (one|a)_moment in_progress pending queued (is|are)_being_\\p{L}+ will_be_processed bitte_warten patienter espere aguarde`,
  '^(still )?(working|processing|saving|sending|submitting)\\b|处理中|请稍|処理中|처리 중',
);
const ONLY_RECEIVED = anyOf('accepted received submitted scheduled thanks?');
const QUALIFIES = anyOf(
  `exists? existing similar same match(es|ing)? instead unchanged previous(ly)? earlier another draft hold
  wait(ing|list(ed)?)? await(s|ing) until confirm review approval verify closed only`,
);

/** “Saving…”, “Wird gespeichert…”. */
export function trailsOff(text: string): boolean {
  return /^\S+( \S+)?\s*(…|\.\.\.)$/.test(text);
}

export function tellsOfProgress(text: string): boolean {
  return UNDER_WAY.test(text) || /^\p{L}+ing\b.*(…|\.\.\.)$/u.test(text);
}

/** “Request accepted” is also said of work that has yet to be done. */
export function onlyAcknowledges(text: string): boolean {
  return ONLY_RECEIVED.test(text);
}

/** It may say that a record is an older one, or is not in force. */
export function mayQualify(text: string): boolean {
  return QUALIFIES.test(text) || NOT.test(text) || tellsOfProgress(text);
}

export function hasNegation(text: string): boolean {
  return NOT.test(text);
}

/** “Not saved”, “could not be sent”. */
function deniesSuccess(text: string): boolean {
  return text.split(/[.,;:!。，]|\b(?:but|and)\b/).some((clause) => NOT.test(clause) && DONE.test(clause));
}

/** It cannot be a remark on a change that was made, as “You must confirm your address” can. */
export function isOutright(text: string): boolean {
  return deniesSuccess(text) || /^(sorry|error|failed|unable|could not|cannot|invalid)\b/i.test(text);
}

/** The server broke, perhaps after it had made the change. */
export function tellsOfBreakdown(text: string): boolean {
  return BROKE.test(text);
}

/** `mixed`: “Saved, but the mail could not be sent”. */
export function toneOf(text: string): 'good' | 'bad' | 'mixed' | undefined {
  const clauses = text.split(/[.,;:!。，：]|\bbut\b/);
  const isBad = (clause: string): boolean => REFUSED.test(clause) || deniesSuccess(clause);
  const good = clauses.some((clause) => DONE.test(clause) && !isBad(clause));
  const bad = clauses.some(isBad);
  if (good) return bad ? 'mixed' : 'good';
  return bad ? 'bad' : undefined;
}
