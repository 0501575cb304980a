import { LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Button } from '../ui/button';
import { runHelpers, stopHelpers, useHelperEndpoint, useHelpers } from './helper-store';
import { endpointLabel } from './server-queries';

/** It names the endpoint, because pressing it sends the user's text there. */
export function RunHelpersButton(): ReactNode {
  const t = useTranslations('steps');
  const all = useTranslations();
  const { isRunning, step } = useHelpers();
  const { chosen } = useHelperEndpoint();
  if (isRunning) {
    return (
      <Button onClick={stopHelpers}>
        <LoaderCircle className="size-3.5 motion-safe:animate-spin" />
        {t('stop', { step: step ? t(`helpers.${step}`) : '' })}
      </Button>
    );
  }
  return (
    <Button look="primary" disabled={!chosen} onClick={() => runHelpers(chosen!)}>
      {t('run', { endpoint: endpointLabel(all, chosen?.name ?? '') })}
    </Button>
  );
}
