import { setLanguage } from '../../shared/language/set-language';
import { current } from '../../shared/language/translate';

setLanguage(current.language);
