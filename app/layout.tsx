import '@fontsource-variable/jetbrains-mono';
import 'pretendard/dist/web/variable/pretendardvariable-dynamic-subset.css';
import './globals.css';
import type { Metadata } from 'next';
import { cookies, headers } from 'next/headers';
import type { ReactNode } from 'react';
import { Providers } from '@/components/workbench/providers';
import { english as t } from '@/lib/wording/catalogue';
import { languageFor, messagesIn } from '@/lib/wording/languages';

export const metadata: Metadata = { title: t('product'), description: t('tagline') };

export default async function RootLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  // Read on the server, so that the page never flashes in the other theme or language.
  const chosen = await cookies();
  const language = languageFor(chosen.get('language')?.value, (await headers()).get('accept-language'));
  return (
    <html lang={language} data-theme={chosen.get('theme')?.value}>
      <body>
        <Providers language={language} messages={await messagesIn(language)}>
          {children}
        </Providers>
      </body>
    </html>
  );
}
