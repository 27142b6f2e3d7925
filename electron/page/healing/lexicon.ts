/** What healing knows of words. English, with the commonest controls in a few other languages. */

/** Each line is one meaning. A phrase is replaced before its words are. */
export const SYNONYMS = [
  'signin, sign in, log in, login, log on, logon, sign on, anmelden, einloggen, se connecter, connexion',
  'signout, sign out, log out, logout, log off, logoff, sign off, abmelden, ausloggen, se déconnecter, déconnexion',
  'signup, sign up, register, registration, create account, create an account, registrieren',
  'search, find, look up, lookup, look for, search for, query, suchen, suche, rechercher, recherche, buscar',
  'filter, refine, narrow down, filter by',
  'sort, sort by, order by',
  'create, add, new, add new, create new, add a new, create a new',
  'delete, remove, erase, löschen, entfernen, supprimer',
  'edit, modify, change, amend, bearbeiten, ändern',
  'save, update, store, speichern',
  'submit, send, senden, absenden',
  'next, continue, proceed, weiter',
  'previous, prev',
  'back, go back, return to, back to, zurück',
  'view, show, see, display, browse, go to',
  'reset, clear',
  'refresh, reload',
  'duplicate, make a copy',
  'select, choose, pick',
  'enable, turn on, switch on, activate',
  'disable, turn off, switch off, deactivate',
  'reject, decline, deny',
  'ok, okay',
  'forgot, forgotten, forget, lost',
  'remember, remember me, keep me signed in, stay signed in, keep me logged in, stay logged in, remember this device',
  'email, e mail, email address, e mail address, mail address',
  'username, user name, login name, user id, account name, benutzername',
  'password, passphrase, passwort, kennwort',
  'confirm, confirmation, repeat, retype, re type, reenter, re enter, verify, once again, again',
  'phone, telephone, tel, phone number, telephone number',
  'firstname, first name, given name, forename',
  'lastname, last name, surname, family name',
  'name, full name, real name',
  'postcode, post code, postal code, zip, zip code',
  'city, town',
  'birthday, date of birth, birth date, dob',
  'deadline, due date, due, due on',
  'quantity, qty, how many',
  'number, no, nr, num',
  'reference, ref',
  'total, sum',
  'price, cost',
  'status, state',
  'customer, client',
  'supplier, vendor',
  'product, item, article',
  'company, organisation, organization, org, business',
  'employee, staff',
  'stock, inventory',
  'cart, basket, shopping cart, shopping basket',
  'shipping, delivery',
  'note, comment, remark',
  'title, subject',
  'description, desc',
  'label, tag',
  'type, kind',
  'setting, preference, option, configuration, config',
  'help, support',
  'documentation, docs, manual',
  'home, homepage, home page, start page, main page',
  'website, web site, site',
  'url, link, web address',
  'picture, image, photo',
  'folder, directory',
  'repository, repo',
  'admin, administration, administrator',
  'application, app',
  'detail, information, info',
  'explore, discover',
  'recent, latest, newest',
  'colour, color',
  'licence, license',
  'maximum, max',
  'minimum, min',
  'and, &',
];

/** They can come and go without changing what is meant. */
export const FILLERS =
  'the a an your my our this these please now here enter of for to in by on is click optional required me it s us';

/** They say what kind of thing it is, and not which. */
export const NEUTRAL = 'detail page list form field button menu tab section result edit text value entry data';

/** They change what is meant, whatever the page is about. */
export const DECISIVE =
  'as all and or not without every everything other another copy draft selected permanently forever later ' +
  'previous next first last old create confirm cancel delete only except advanced bulk anyway again more less tip tool';

/** Controls with these words look and change nothing, so it matters little what they name as their object. */
export const LOOKING = 'search filter view sort';

/** Words on one line exclude each other. */
export const OPPOSITES = [
  'billing shipping',
  'approve accept reject',
  'enable disable',
  'create edit delete',
  'import export',
  'upload download',
  'open closed close',
  'public private',
  'start end',
  'from to',
  'minimum maximum',
  'incoming outgoing',
  'sent received',
  'sender recipient',
  'buy sell',
  'credit debit',
  'net gross',
  'home work',
  'source destination target',
  'arrival departure',
  'active archived',
  'current old',
  'primary secondary',
  'signin signout signup',
];

/** What icon sets call the pictures that stand for a word. */
export const ICONS: Record<string, string> = {
  trash: 'delete',
  bin: 'delete',
  pencil: 'edit',
  pen: 'edit',
  plus: 'create',
  magnifier: 'search',
  magnify: 'search',
  magnifying: 'search',
  gear: 'setting',
  cog: 'setting',
  floppy: 'save',
  printer: 'print',
  funnel: 'filter',
  house: 'home',
};
