import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useMemo, useState, type ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { isImported } from '@/lib/case/case';
import { LAYERS } from '@/lib/case/plan';
import { problemText } from '@/lib/wording/sentences';
import { inspector } from '@/lib/worker/client';
import type { Share } from '@/lib/worker/share-service';
import { downloadText, fileStem, openCase, titleOf } from '../state/library';
import { useRuns } from '../state/run-store';
import { Callout } from '../ui/badge';
import { Button } from '../ui/button';
import { CopyButton } from '../ui/copy-button';
import { Editor } from '../ui/editor';
import { CheckField, listIn, TextField } from '../ui/fields';
import { Dialog, INPUT } from '../ui/overlays';

const SECRETS_SHOWN = 12;

export default function ShareDialog({ onClose }: { onClose(): void }): ReactNode {
  const t = useTranslations();
  const [shelved] = useState(openCase);
  const [masks, setMasks] = useState(true);
  const [takesRuns, setTakesRuns] = useState(false);
  const [words, setWords] = useState('');
  const hasRuns = useRuns((state) => state.runs.length > 0);
  const { data, isPlaceholderData } = useQuery({
    queryKey: ['share', masks, takesRuns, words],
    queryFn: async () => {
      const runs = takesRuns ? useRuns.getState().runs.map(({ id: _id, caseId: _caseId, ...run }) => run) : [];
      return inspector().share({ ...shelved.subject, title: titleOf(shelved) }, { masks, words: listIn(words), runs });
    },
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const share = data?.value;
  const source = useMemo(() => ({ text: share?.yaml ?? '' }), [share]);
  const link = share?.fragment && `${location.origin}/${share.fragment}`;
  return (
    <Dialog wide title={t('share.title')} description={t('share.description')} onClose={onClose}>
      {data?.problem && (
        <Callout tone="bad" role="alert">
          {problemText(t, data.problem)}
        </Callout>
      )}
      {share && (
        <>
          <div className="grid gap-4 md:grid-cols-[300px_minmax(0,1fr)]">
            <div className="space-y-2">
              <Contents share={share} isRequest={isImported(shelved.subject)} />
              {hasRuns && <CheckField label={t('share.takeRuns')} checked={takesRuns} onChange={setTakesRuns} />}
              <CheckField label={t('share.mask')} checked={masks} onChange={setMasks} />
              <TextField label={t('share.words')} value={words} onChange={setWords} />
              <Secrets share={share} masks={masks} />
            </div>
            <div className="h-80 min-w-0 overflow-hidden rounded-lg border text-xs">
              <Editor label={t('share.preview')} source={source} />
            </div>
          </div>
          {!share.isSamePlan && <p className="text-xs text-warn">{t('share.otherPlan')}</p>}
          <fieldset disabled={isPlaceholderData} className="flex min-w-0 items-center gap-2">
            {link ? (
              <>
                <input
                  readOnly
                  aria-label={t('share.link')}
                  className={`${INPUT} flex-1 text-muted`}
                  value={link}
                  onFocus={({ target }) => target.select()}
                />
                <CopyButton label={t('share.copy')} text={() => link} />
              </>
            ) : (
              <p className="flex-1">{t('share.tooLarge')}</p>
            )}
            <Button
              small
              look={link ? 'plain' : 'primary'}
              onClick={() => downloadText(`${masks ? 'case' : fileStem(titleOf(shelved))}.yaml`, share.yaml)}
            >
              {t('share.download')}
            </Button>
          </fieldset>
        </>
      )}
    </Dialog>
  );
}

function Contents({ share: { blocks, hasReply, runs }, isRequest }: { share: Share; isRequest: boolean }): ReactNode {
  const t = useTranslations();
  const lines = [
    t(isRequest ? 'share.request' : 'share.assembled'),
    ...LAYERS.flatMap((layer) =>
      blocks[layer] ? t('share.blocks', { layer: t(`layers.${layer}`), count: blocks[layer] }) : [],
    ),
    ...(hasReply ? [t('share.reply')] : []),
    ...(runs > 0 ? [t('share.runs', { count: runs })] : []),
  ];
  return (
    <div>
      <h3 className="font-semibold">{t('share.included')}</h3>
      <ul className="list-disc pl-4">
        {lines.map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
      <p className="text-xs text-muted">{t('share.never')}</p>
    </div>
  );
}

function Secrets({ share: { secrets }, masks }: { share: Share; masks: boolean }): ReactNode {
  const t = useTranslations('share');
  return (
    <div className={`text-xs ${masks || secrets.length === 0 ? 'text-muted' : 'text-bad'}`}>
      <p>{t('found', { count: secrets.length, masks: String(masks) })}</p>
      {secrets.slice(0, SECRETS_SHOWN).map(({ kind, text, mask }) => (
        <p key={mask} className="truncate font-mono">{`${mask} ← ${kind === 'key' ? `${text.slice(0, 3)}…` : text}`}</p>
      ))}
    </div>
  );
}
