/** Matching words across languages, without regard to case and accents. */

const SPACED = '\\p{Script=Latin}\\p{Script=Cyrillic}\\p{Script=Greek}';
const SCRIPT_CHANGE = /(?<=[a-z])(?=[\u0590-\u0e7f\u3040-\ud7af])/g;

function unaccented(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize('NFC')
    .replace(/ı/g, 'i')
    .replace(/[’`´]/g, "'");
}

/** The form of a text that `stems` and `phrases` are tested against. */
export function plain(text: string): string {
  return unaccented(text.toLowerCase()).replace(SCRIPT_CHANGE, ' ').replace(/\s+/g, ' ').trim();
}

export interface Words {
  test(text: string): boolean;
}

/** Compiled on first use, since every frame loads this code and few have an overlay. */
function lazily(source: () => string): Words {
  let pattern: RegExp | undefined;
  return {
    test(text) {
      pattern ??= new RegExp(source(), 'u');
      return pattern.test(text);
    },
  };
}

/** Finds any of the alternatives at the start of a word. `~` stands for the end of a word. */
export function stems(...lines: string[]): Words {
  return lazily(() => `(?<![${SPACED}])(?:${unaccented(lines.join('|')).replaceAll('~', `(?![${SPACED}])`)})`);
}

/** The whole text must be one of the alternatives, apart from punctuation around it. */
export function phrases(...lines: string[]): Words {
  return lazily(() => `^[^\\p{L}\\d]*(?:${unaccented(lines.join('|'))})[^\\p{L}\\d]*$`);
}
