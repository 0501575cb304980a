'use client';

import { QueryClient, QueryClientProvider } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { IntlProvider } from 'use-intl';
import type { Language } from '@/lib/wording/languages';
import type english from '@/messages/en.json';

// A browser on a closed network reports itself offline, though our server and the worker can be reached.
const defaultOptions = {
  queries: { networkMode: 'always', retry: false },
  mutations: { networkMode: 'always' },
} as const;

export function Providers({
  language,
  messages,
  children,
}: {
  language: Language;
  messages: typeof english;
  children: ReactNode;
}): ReactNode {
  const [client] = useState(() => new QueryClient({ defaultOptions }));
  return (
    <IntlProvider locale={language} messages={messages} timeZone={Intl.DateTimeFormat().resolvedOptions().timeZone}>
      <QueryClientProvider client={client}>{children}</QueryClientProvider>
    </IntlProvider>
  );
}
