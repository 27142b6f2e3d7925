/** What the words on a control say that it does. */

/** Any of the words, standing whole. Scripts without spaces are given apart, and match anywhere. */
export function anyOf(words: string, unspaced = '(?!)'): RegExp {
  const choices = words.trim().split(/\s+/).join('|').replaceAll('_', ' ');
  return new RegExp(`(?<![\\p{L}\\d])(?:${choices})(?![\\p{L}\\d])|${unspaced}`, 'iu');
}

const DESTROYS = anyOf(
  `delete remove approve reject archive unsubscribe trash discard revoke (de)?activate disable mark_as cancel_\\p{L}+
  löschen entfernen genehmigen stornieren supprimer approuver eliminar borrar aprobar excluir remover apagar elimina
  rimuovi verwijder(en)? usuń ta_bort radera slet smazat sil удалить`,
  '删除|刪除|移除|削除|삭제',
);
const WRITES = anyOf(
  `save send submit create add update place order_now buy pay book confirm publish post close reopen assign invite
  transfer upload import register subscribe reserve reply merge rename restore refund complete finish
  speichern (ab)?senden (ab)?schicken erstellen anlegen hinzufügen bestellen bestätigen buchen
  enregistrer envoyer créer ajouter valider confirmer commander payer guardar enviar crear añadir agregar confirmar
  pagar salvar gravar criar adicionar salva invia crea aggiungi conferma opslaan verzenden versturen toevoegen
  zapisz wyślij dodaj spara skicka gem lagre tallenna uložit odeslat kaydet gönder simpan kirim
  сохранить отправить создать добавить зберегти حفظ إرسال שמור`,
  '保存|儲存|提交|发送|创建|添加|确认|送信|登録|追加|作成|저장|등록|전송|추가',
);
const SEARCHES = anyOf(
  `search find filters? look_?up query suchen? filtern rechercher? chercher filtrer buscar filtrar pesquisar procurar
  cerca zoek(en)? szukaj wyszukaj sök søg søk hledat ara cari найти поиск искать بحث`,
  '搜索|搜尋|查询|查詢|查找|筛选|検索|검색|조회',
);
const LOOKS = anyOf(
  `list show view preview refresh sort next previous more calculate details export download
  anzeigen weiter afficher suivant mostrar ver siguiente volgende далее`,
  '查看|下一页|上一页|表示|次へ|^(go|[\\d‹›«»<>]+)$',
);
const ENDS_IN_VERB = /(en|ern|[^ -~])$/;
/** These verbs act on the view, whatever they do elsewhere. */
const ON_THE_VIEW = /^(add|remove|update|submit|close) (an? |all )?(filters?|results|search|query|preview)$/i;

/** `sends`: it hands a form in, which may as well be a search. */
export type Intent = 'destroys' | 'writes' | 'sends' | 'reads';

function buttonIntent(label: string): Intent | undefined {
  const text = label.trim();
  if (ON_THE_VIEW.test(text)) return 'reads';
  if (/^(submit|send|absenden|envoyer|valider|enviar|invia|提交|送信)$/i.test(text)) return 'sends';
  const at = (words: RegExp): number => words.exec(text)?.index ?? Infinity;
  const reads = Math.min(at(SEARCHES), at(LOOKS));
  // German and Japanese end with the verb. In a longer text, a later word is part of a title.
  const leads = (words: RegExp): boolean =>
    at(words) === 0 ||
    (at(words) < Infinity && text.split(/\s+/).length <= 3 && (reads > 0 || ENDS_IN_VERB.test(text)));
  if (leads(DESTROYS)) return 'destroys';
  if (leads(WRITES)) return 'writes';
  return reads < Infinity ? 'reads' : undefined;
}

/** A field is named for what it holds, so “Next review” or “List name” says nothing. */
function fieldIntent(label: string): Intent | undefined {
  return SEARCHES.test(label) || /^(sort|order) by|per page/i.test(label) ? 'reads' : undefined;
}

/** `kind` is the step's. */
export function intentOf(kind: string, label: string): Intent | undefined {
  return kind === 'click' ? buttonIntent(label) : fieldIntent(label);
}
