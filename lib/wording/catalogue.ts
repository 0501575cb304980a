import { createTranslator } from 'use-intl/core';
import messages from '../../messages/en.json';

declare module 'use-intl' {
  interface AppConfig {
    Messages: typeof messages;
  }
}

/** For the command line and the API. The browser gets the same catalogue through its provider. */
export const english = createTranslator({ locale: 'en', messages });

export type Translate = typeof english;
