import type english from '../../messages/en.json';

export const LANGUAGES = ['en', 'ko'] as const;
export type Language = (typeof LANGUAGES)[number];

/** Each is loaded only when it is wanted. */
export async function messagesIn(language: Language): Promise<typeof english> {
  return (await (language === 'ko' ? import('../../messages/ko.json') : import('../../messages/en.json'))).default;
}

/** The user's own choice, or else the one that the browser ranks highest. */
export function languageFor(chosen: string | undefined, acceptLanguage: string | null): Language {
  const accepted = (acceptLanguage ?? '')
    .split(',')
    .map((range) => ({
      tag: /[a-z]+/i.exec(range)?.[0].toLowerCase(),
      weight: Number(/q=([\d.]+)/.exec(range)?.[1] ?? 1),
    }))
    .filter(({ weight }) => weight > 0)
    .sort((a, b) => b.weight - a.weight);
  return (
    [chosen, ...accepted.map(({ tag }) => tag)].find((tag): tag is Language =>
      LANGUAGES.some((each) => each === tag),
    ) ?? 'en'
  );
}
