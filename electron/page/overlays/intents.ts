/** What pressing a control of an overlay would mean, by its words. */
import { phrases, plain, stems } from './stems';

/** `later` turns an offer down, `ok` only takes note, and `more` may lead to settings or just to a text. */
export type Intent = 'pay' | 'reject' | 'later' | 'save' | 'settings' | 'more' | 'close' | 'ok' | 'accept';

export const PAYING = stems(
  'subscri|pay~|paid~|purchase|buy~|ad-?free|without ads|per month|abonn|abo~|pur-abo|werbefrei|bezahl|payer~|suscr[ií]b|suscripci|pagar~|abbona|assin[ae]|betaal|prenumer|subskry|подписк|订阅|訂閱|付费|購読|有料|구독',
  '[€$£¥] ?\\d|\\d+([.,]\\d+)? ?([€$£]|eur~|usd~|chf~|kr~|zł)',
);
const REFUSING = stems(
  "reject|declin|deny~|refus|disagree|disallow|opt.?out|(disable|turn off|block) (all|cookies|optional|non)|(do not|don't) (accept|agree|allow|consent|track)|without (accept|agree|consent|cookies)|no cookies",
  'ablehn|lehne .*ab~|verweiger|nicht (zustimm|akzeptier|einverstanden|erlaub)|stimme nicht|ohne (zustimm|einwillig|zu akzept|akzept|cookies)',
  "rejet|interdire|sans (accepter|consent)|n'accepte pas|rechaz|deneg|no (acept|accett|aceit)|sin acept|rebutj|rifiut|nega~|non (accett|acconsent)|senza accett|rejeit|recus|não (aceit|concord)|sem aceit",
  'weiger|afwijz|wijs .*af~|niet (akkoord|accept|toestaan)|zonder (te )?accept|avvis|avböj|neka~|afvis|avslå|hylkää|kieltäy|en hyväksy|hafna',
  'odrzu|odmów|odmaw|nie (zgadzam|akceptuj|wyrażam)|odmítn|odmietn|zamítn|nesouhlas|nesúhlas|elutasít|nem fogad|resping|refuz|nu accept|odbij|zavrn|atmesti|nesutinku|noraid|keeldu|reddet|kabul etm',
  'απόρριψ|διαφωνώ|δεν (αποδέχ|συμφων)|отклон|отказ|не (принима|соглас)|відхил|відмов|отхвърл|tolak|từ chối|không đồng ý',
  '拒绝|拒絕|不同意|不接受|拒否|同意しない|同意せず|許可しない|거부|거절|동의하지|동의 안|رفض|דחה|דחיי|अस्वीकार|ปฏิเสธ|ไม่ยอมรับ',
);
export const NECESSARY = stems(
  'necess|essen[tzc]i|required|mandatory|strictly|technical|notwendig|erforderlich|technisch|indispensab|obligato|necesari|esencial|imprescind|tecnic|noodzakelijk|nödvändig|nødvendig|välttämät',
  'niezbędn|wymagan|konieczn|nezbytn|nutné|nevyhnut|szükséges|necesar|nužn|nujn|būtin|nepiecieš|vajalik|gerekli|zorunlu|απαραίτητ|αναγκαί|необходим|обязательн|необхідн|必要|必须|必需|必須|필수|الضروري|ضروري|חיוני|הכרחי|आवश्यक|จำเป็น|cần thiết',
);
export const NOT_NECESSARY = stems(
  '(non|not|nicht|no|niet|não)[ -](strictly )?(necess|neces|essen|esen|notwend|erford|nood|requi)|非必',
);
const BESIDES = stems('and~|&|\\+|und~|et~|y~|optional|analy|marketing');
const ONLY = stems(
  'only|just~|nur~|uniquement|seul|s[oó]lo~|solamente|únicamente|soltanto|apenas|somente|només|alleen|enkel|endast|bara~|kun~|bare~|vain~|tylko|pouze|jen~|len~|iba~|csak|doar~|numai|samo~|tik~|tikai|ainult|sadece|yalnızca|μόνο|только|лише|тільки|само~|hanya|chỉ',
  '仅|僅|只|のみ|だけ|만|فقط|בלבד|רק|केवल|เฉพาะ',
);
export const ALL = stems(
  'all~|alle[sn]?~|everything|tou[ts]~|tod[oa]s?~|tutt[oi]|tudo|tot(es|s)?~|alla~|kaikki|wszystk|vše|összes|mind|toate|sve~|vse~|vis(us|as)~|kõik|tümü|hepsi|όλ|вс[её]~|ус[іе]~|всі~|всички|semua|tất cả|全部|所有|すべて|全て|모두|전체|الكل|جميع|הכל|सभी|ทั้งหมด',
);
const ACCEPTING = stems(
  "accept|agree|allow|consent~|enable|opt.?in|yes~|i'm happy|akzept|zustimm|stimme zu|einverstanden|erlaub|zulass|annehm|einwillig|ja~|autoris|d'accord|oui~|acept|permit|de acuerdo|sí~|accett|acconsent|consenti~|aceit|concord",
  'akkoord|toestaan|godkänn|tillåt|tillad|godta|godkend|tillat|aksept|hyväksy|salli|akcept|zaakcept|zgadzam|zezw|přijm|přijím|souhlas|povol|prija|súhlas|elfogad|de acord|prihva|sprejm|sutinku|piekrīt|nõustu|kabul',
  'αποδ[οε]χ|συμφωνώ|приня|принима|соглас|разреш|прийн|погодж|приема|terima|setuju|chấp nhận|đồng ý|接受|同意|允许|允許|許可|承諾|受け入れ|동의|수락|허용|قبول|موافق|أوافق|אשר|מסכים|स्वीकार|ยอมรับ',
);
const SAVING = stems(
  'save|confirm|apply|submit|speicher|bestätig|übernehm|enregistr|sauvegard|valider|guardar|salva|conferma|desa~|opslaan|bewaar|bevestig|spara|bekräft|gem~|lagre|bekræft|tallenna|vahvista|zapisz|potwierd|uložit|potvr|mentés|spremi|shrani|kaydet|onayla',
  'αποθήκευσ|сохран|подтверд|зберег|запаз|simpan|lưu~|保存|儲存|确认|確認|저장|حفظ|שמור|सहेज|บันทึก',
);
const SELECTED = stems(
  'sele[ck]|sélection|chosen|my choice|current|auswahl|ausgewählt|selezion|seleç|gekozen|urval|valda|valgte|valitut|wybran|wybór|vybran|výběr|kiválaszt|выбран|所选|选择|選択|선택',
);
const SETTINGS = stems(
  'setting|preferen|manage|customi[sz]|personali[sz]|configur|options?~|choose|choices|adjust|purposes|einstell|anpass|verwalt|konfigur|optionen|auswähl|wählen|zwecke|paramètr|paramétr|personnalis|gérer|choisir|réglages|ajustes|gestion|opciones|elegir|impostaz|gestisci|scegli|opzioni|definiç|gerir|gerenciar|opções',
  'instelling|voorkeur|aanpass|beheer|beheren|inställning|anpassa|hantera|indstilling|innstilling|tilpas|asetuks|evästeasetu|muokkaa|ustawien|dostosuj|zarządzaj|nastav|upravit|přizpůsob|beállít|testreszab|setări|postavke|nustatym|iestatīj|seaded|ayarlar|tercih|yönet',
  'cookie-?(einstell|instell|inställ|indstill)|ρυθμίσ|настро|налашт|pengaturan|cài đặt|设置|設定|管理|自定义|偏好|カスタマイズ|설정|관리|إعدادات|تخصيص|הגדרות|सेटिंग|ตั้งค่า',
);
const MORE = stems(
  'learn more|more info|details|mehr (erfahren|info)|weitere info|savoir plus|más información|maggiori info|saiba mais|meer info|подробн|了解更多|詳細',
);
const LATER = stems(
  "no,? thank|not (now|interested|today|right now)|maybe later|remind me|ask me later|(don't|do not|never) (show|ask)|skip (for now|this|tour|the tour|intro|survey|ad~)|(continue|stay|proceed) (to|in|on|with|using) (the |this )?(web|site|browser|mobile)",
  'nein,? danke|nicht jetzt|jetzt nicht|vielleicht später|weiter zur (web)?seite|im browser|non,? merci|pas maintenant|continuer (vers|sur) le site|no,? gracias|ahora no|no,? grazie|non ora|não,? obrigad|agora não|nee,? (bedankt|dank)|niet nu|nej,? tack?|nej,? tak|nei,? takk|inte nu|ikke n[uå]|ei,? kiitos',
  'nie,? dzięk|nie teraz|ne,? děkuji|most nem|nu,? mulțumesc|hayır,? teşekkür|şimdi değil|όχι,? ευχαριστώ|нет,? спасибо|не сейчас|ні,? дякую|以后再说|稍后|暂不|不用了|下次再说|後で|あとで|結構です|今はしない|나중에|다음에|لاحق|ليس الآن|לא תודה',
);
const JUST_LATER = phrases(
  'no|later|skip|nein|später|überspringen|non|plus tard|passer|ignorer|más tarde|omitir|più tardi|salta|não|mais tarde|nee|overslaan|nej|nei|senare|senere|ei|nie|później|pomiń|ne|později|hayır|нет|позже|пропустить|跳过|いいえ|スキップ',
);
const CLOSING = stems(
  'close~|dismiss|hide~|schließ|schliess|ausblend|fermer|masquer|cerrar|tanca|chiudi|fechar|sluit|stäng|luk~|lukk|sulje|zamknij|zavřít|zavrieť|bezár|închide|zatvori|zapri|uždaryti|aizvērt|sulge|kapat|κλείσιμο|закры|закри|затвор|tutup|đóng~|关闭|關閉|閉じる|닫기|إغلاق|סגור|बंद|ปิด',
);
const CROSS = /^[x×✕✖✗✘╳⨯❌]\ufe0f?$/;
const OK = phrases(
  "(ok(ay|ej)?[,!.]? ?)?(ok(ay|ej)?|got it|i understand|understood|that's (ok|fine)|alright|done|continue|thanks|verstanden|alles klar|weiter|j'ai compris|compris|continuer|entendido|entiendo|vale|continuar|ho capito|capito|entendi|begrepen|jag förstår|forstået|selvä|rozumiem|rozumím|értem|am înțeles|tamam|anladım|εντάξει|понятно|хорошо|ок|зрозуміло|我?知道了|好的?|了解(しました)?|わかりました|확인|حسنا|הבנתי)",
);

export function intentOf(label: string): Intent | undefined {
  const text = plain(label);
  if (!text || text.length > 90) return undefined;
  if (CROSS.test(text)) return 'close';
  if (LATER.test(text) && !REFUSING.test(text)) return 'later';
  if (PAYING.test(text)) return 'pay';
  if (REFUSING.test(text)) return 'reject';
  if (JUST_LATER.test(text)) return 'later';
  if (OK.test(text)) return 'ok';
  const accepts = ACCEPTING.test(text);
  if (NECESSARY.test(text) && !NOT_NECESSARY.test(text) && !BESIDES.test(text))
    if (ONLY.test(text) || (accepts && !ALL.test(text))) return 'reject';
  if (accepts && ALL.test(text)) return 'accept';
  if (accepts && SELECTED.test(text)) return 'save';
  if (SAVING.test(text)) return ALL.test(text) ? 'accept' : 'save';
  if (SETTINGS.test(text) && !(accepts && !/consent/.test(text))) return 'settings';
  if (accepts) return 'accept';
  if (CLOSING.test(text)) return /^ok/.test(text) ? 'ok' : 'close';
  return MORE.test(text) ? 'more' : undefined;
}

/** For a control whose words say nothing: what its id and classes say, which are English on most sites. */
export function intentOfMarkup(markup: string): Intent | undefined {
  const text = plain(markup.replace(/([a-z])([A-Z])/g, '$1 $2').replace(/[_-]/g, ' '));
  if (/\b(reject|deny|decline|refuse)|necessary only|only necessary/.test(text)) return 'reject';
  if (/\bsave\b/.test(text)) return 'save';
  if (/\b(accept|allow|agree)/.test(text)) return 'accept';
  if (/\b(close|dismiss)/.test(text)) return 'close';
  return /\b(settings|preferences|customi[sz]e|manage)/.test(text) ? 'settings' : undefined;
}

/** A switch such as “Do not sell my data”, which consents to less when it is on. */
export const OBJECTING = stems("(do not|don't) (sell|share|track)|opt.?out|object~|objection|widerspr|s'opposer");
