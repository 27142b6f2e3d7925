/** Whether a site's sentence is good news or bad. */
import { anyOf } from './labels';

const DONE = anyOf(
  `saved sent submitted created added updated deleted removed placed booked confirmed received recorded registered
  published posted approved accepted completed? done paid stored uploaded scheduled queued success(ful(ly)?)? thanks?
  gespeichert gesendet erstellt angelegt gelöscht erfolgreich danke? enregistrée?s? envoyée?s? créée?s? supprimée?s? succès merci
  guardad[oa]s? enviad[oa]s? cread[oa]s? eliminad[oa]s? éxito gracias salv[oa] criad[oa] sucesso obrigad[oa] salvat[oa] inviat[oa] grazie
  opgeslagen verzonden bedankt zapisano wysłano sparad sparades tack сохран[её]н[оаы]? отправлен[оаы]? успешно спасибо`,
  '成功|已保存|已提交|已创建|已删除|しました|完了|되었습니다|완료',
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
