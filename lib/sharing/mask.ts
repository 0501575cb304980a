// Replaces personal data and keys by numbered names, so that two mentions of one thing stay alike.
import escapeStringRegexp from 'escape-string-regexp';
import { isRecord } from '../case/fields';
import { quotedRanges } from '../case/quotes';

export type SecretKind = 'key' | 'email' | 'resident' | 'card' | 'phone' | 'word';

export interface Secret {
  kind: SecretKind;
  text: string;
  mask: string;
}

const SECRET_NAME = String.raw`(?:api[_-]?key|access[_-]?key|secret(?:[_-]?key)?|token|passw(?:or)?d|비밀번호|${'비밀번호'.normalize('NFD')})`;
const IS_SECRET_NAME = new RegExp(`${SECRET_NAME}$`, 'i');
/** `x{16}x*` stands for `x{16,}`, which overflows the regex engine's stack on a very long run. */
const PATTERNS: Record<Exclude<SecretKind, 'word'>, RegExp> = {
  key: new RegExp(
    [
      String.raw`-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[\w\s+/=:,\\]{0,10000}(?:-----END [A-Z ]{0,20}PRIVATE KEY-----)?`,
      String.raw`\b(?:[sp]k[-_]|gh[pousr]_|github_pat_|glpat-|hf_|xox[abp]-|AKIA|AIza)(?=[\w-]{0,200}[\dA-Z])[\w-]{16}[\w-]*`,
      String.raw`(?<![\w-])eyJ[\w-]{8,2000}\.[\w-]{8,8000}\.[\w-]{8}[\w-]*`,
      String.raw`(?<=\bBearer )[\w.~+/-]{16}[\w.~+/-]*=*`,
      String.raw`(?<=:\/\/[^\s:/@]{1,64}:)[^\s/@"]{1,128}(?=@)`,
    ].join('|'),
    'g',
  ),
  email: /(?<![\w.+-])[\w.+-]{1,64}@[a-z\d-]{1,63}(?:\.[a-z\d-]{1,63}){0,6}\.[a-z]{2,24}\b/gi,
  // Korea's resident registration number, and a US social security number.
  resident: /(?<![\d-])(?:\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01]) ?- ?[1-8][\d*]{6}|\d{3}-\d\d-\d{4})(?![\d-])/g,
  card: /(?<![\d-])(?:[3-6]\d{3}([ -]?)\d{4}\1\d{4}\1\d{4}|3\d{3}([ -]?)\d{6}\2\d{5})(?![\d-])/g,
  phone:
    /(?<![\w+.-])(?:01[016789][ .-]?\d{3,4}[ .-]?\d{4}|0\d{1,2}[ .)-]\d{3,4}[ .-]\d{4}|\+\d{1,3}(?:[ .-]?\(?\d{1,4}\)?){1,3}[ .-]?\d{4}|(?:\(\d{3}\) ?|\d{3}[.-])\d{3}[.-]\d{4})(?![\d-])/g,
};
const ASSIGNED_SECRET = new RegExp(
  String.raw`(${SECRET_NAME}\\?["']? ?[:=] ?\\?["']?)((?=[^\s"'\\]{0,200}\d)[^\s"'\\,;]{6}[^\s"'\\,;]*)`,
  'gi',
);
const BEFORE_COLON = /\s*:/y;
/** These hold our own words, or digests, which a user's word must not break. */
const STRUCTURAL = new Set([
  'kind',
  'role',
  'type',
  'model',
  'served_as',
  'policies',
  'thinking',
  'now',
  'layer',
  'gaps',
  'effective',
  'expires',
  'made_at',
  'fetched_at',
]);

function passesLuhn(number: string): boolean {
  const digits = [...number.replace(/\D/g, '')].reverse().map(Number);
  return (
    digits.reduce((sum, digit, index) => sum + (index % 2 ? ((2 * digit) % 10) + Math.floor(digit / 5) : digit), 0) %
      10 ===
    0
  );
}

export class Masker {
  private readonly found = new Map<string, Secret>();
  private readonly counts = new Map<SecretKind, number>();
  private readonly words?: RegExp;

  /** `words` are the user's own, such as names, which no pattern could find. */
  constructor(words: string[] = []) {
    const spellings = words
      .filter(Boolean)
      .flatMap((word) => [word.normalize('NFC'), word.normalize('NFD')])
      .sort((a, b) => b.length - a.length);
    const whole = (word: string): string =>
      `${/^\w/.test(word) ? '\\b' : ''}${escapeStringRegexp(word)}${/\w$/.test(word) ? '\\b' : ''}`;
    this.words = spellings.length > 0 ? new RegExp(spellings.map(whole).join('|'), 'gi') : undefined;
  }

  get secrets(): Secret[] {
    return [...this.found.values()];
  }

  private maskOf(kind: SecretKind, text: string): string {
    if (/^[A-Z]+_\d+$/.test(text)) return text;
    if (!this.found.has(text)) {
      this.counts.set(kind, (this.counts.get(kind) ?? 0) + 1);
      this.found.set(text, { kind, text, mask: `${kind.toUpperCase()}_${this.counts.get(kind)}` });
    }
    return this.found.get(text)!.mask;
  }

  /** `name` is that of the field which holds it. */
  text(written: string, name = ''): string {
    if (IS_SECRET_NAME.test(name) && /^\S{6}\S*$/.test(written)) return this.maskOf('key', written);
    const assigned = written.replace(
      ASSIGNED_SECRET,
      (_, label: string, value: string) => label + this.maskOf('key', value),
    );
    const masked = (Object.keys(PATTERNS) as (keyof typeof PATTERNS)[]).reduce(
      (text, kind) =>
        text.replace(PATTERNS[kind], (match) =>
          kind === 'card' && !passesLuhn(match) ? match : this.maskOf(kind, match),
        ),
      assigned,
    );
    return this.words ? masked.replace(this.words, (match) => this.maskOf('word', match)) : masked;
  }

  /** Only its texts change, and only those that hold something: the rest stays byte for byte. */
  json(source: string): string {
    let [name, result, copied] = ['', '', 0];
    for (const [start, end] of quotedRanges(source)) {
      const text: string = JSON.parse(source.slice(start, end));
      BEFORE_COLON.lastIndex = end;
      if (BEFORE_COLON.test(source)) {
        name = text;
        continue;
      }
      const masked = STRUCTURAL.has(name) ? text : this.text(text, name);
      if (masked === text) continue;
      result += source.slice(copied, start) + JSON.stringify(masked);
      copied = end;
    }
    return result + source.slice(copied);
  }

  /** `isData` is for what a tool gave or took, where a name of ours means nothing, and a key may be personal too. */
  value<Value>(value: Value, name = '', isData = false): Value {
    if (!isData && STRUCTURAL.has(name)) return value;
    if (typeof value === 'string') return this.text(value, name) as Value;
    if (Array.isArray(value)) return value.map((item) => this.value(item, name, isData)) as Value;
    if (!isRecord(value)) return value;
    const holdsData = isData || ['result', 'arguments', 'extra', 'revisions'].includes(name);
    const entries = Object.entries(value).map(([key, item]) => [
      holdsData ? this.text(key) : key,
      this.value(item, key, holdsData || name === 'variables'),
    ]);
    return Object.fromEntries(entries) as Value;
  }
}
