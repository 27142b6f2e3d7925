import { CATALOGS } from './catalogs';
import type { Language } from './languages';
import { current } from './translate';
import { CatalogTranslator } from './translator';

/** Only a program's start imports this, since it brings the catalogs with it. */
export function setLanguage(language: Language): void {
  current.language = language;
  current.translator = language === 'en' ? undefined : new CatalogTranslator(CATALOGS);
}
