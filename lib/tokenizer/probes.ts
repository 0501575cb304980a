// Texts on which a shortcut must agree with the reference tokenizer before it is taken.
import type { TokenBytes } from './token-bytes';

export type Encode = (text: string) => ArrayLike<number> & Iterable<number>;

export const sameIds = (a: Iterable<number>, b: Iterable<number>): boolean => [...a].join() === [...b].join();

/** One of each class that a word pattern tells apart. */
const CLASSES = ['a', 'B', '7', ' ', '  ', '\n', '\n\n', '.', "'s", '한', '\u0301', '\ufeff'];

export const FRAGMENTS = [
  ...CLASSES,
  ...['The', 'camelCase', "I'LL", 'don’t', '2026', '1234567', '3.14', '٣٤', '½', '\t', '\r\n', '\u00a0', '\u3000'],
  ...['\u0085', '\u200b', '\u0000', '\u001c', '/', '{"', '"}', '```', '<b>', '</', '...', '。', '▁', 'é', 'e\u0301'],
  ...[
    '교육비는',
    '\u1112\u1161\u11ab',
    '你好',
    'カタカナ',
    'हिन्दी',
    'ไทย',
    'Ωж',
    'ﬁ',
    '😀',
    '👩\u200d💻',
    '𠮷',
    '\ufffd',
  ],
];

const VOCABULARY_SAMPLES = 3000;

/** Every pair of fragments, every triple of classes, markers in text, and tokens from all over the vocabulary. */
export function probeTexts(bytes: TokenBytes, markers: string[]): string[] {
  const decoder = new TextDecoder();
  const sample = (index: number): string =>
    decoder.decode(bytes.of(Math.floor((index * bytes.size) / VOCABULARY_SAMPLES)));
  return [
    ...FRAGMENTS.flatMap((first) => FRAGMENTS.map((second) => first + second)),
    ...CLASSES.flatMap((first) => CLASSES.flatMap((second) => CLASSES.map((third) => first + second + third))),
    ...markers.slice(0, 40).flatMap((marker) => ['', 'a', ' ', '\n'].map((side) => `${side}${marker}${side}b`)),
    ...Array.from(
      { length: VOCABULARY_SAMPLES },
      (_, index) => sample(index) + sample((index * 7) % VOCABULARY_SAMPLES),
    ),
  ];
}
