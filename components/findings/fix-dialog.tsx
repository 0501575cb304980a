import { useEffect, useState, type ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { Case } from '@/lib/case/case';
import type { NoticeCode } from '@/lib/case/codes';
import { applyChange, type Fix } from '@/lib/diagnosis/change';
import { changeText, problemText, pushesOutText, type NameOf } from '@/lib/wording/sentences';
import { inspector } from '@/lib/worker/client';
import type { Outcome } from '@/lib/worker/desk';
import type { Preview } from '@/lib/worker/service';
import { edit, useCase } from '../state/case-store';
import { Callout } from '../ui/badge';
import { Button } from '../ui/button';
import { CopyButton } from '../ui/copy-button';
import { Dialog } from '../ui/overlays';
import { Proof } from './proof';

export interface Previewed {
  subject: Case;
  fix: Fix;
  /** The finding that it fixes. */
  code: NoticeCode;
}

/** What is copied is whole. */
const MAX_LINES = 400;
const MAX_LINE_CHARS = 2000;
const LINE_LOOKS: Record<string, string> = { '+': 'bg-good-soft text-good', '-': 'bg-bad-soft text-bad' };

export function FixDialog({
  subject,
  fix,
  code,
  nameOf,
  onClose,
}: Previewed & { nameOf: NameOf; onClose(): void }): ReactNode {
  const t = useTranslations();
  const { change } = fix;
  const before = useCase((state) => state.inspection!.plan.input_tokens);
  const [{ value: preview, problem }, setPreview] = useState<Partial<Outcome<Preview>>>({});
  useEffect(() => void inspector().preview(subject, change).then(setPreview), [subject, change]);
  const lines = preview?.diff.trimEnd().split('\n') ?? [];
  const isAppliedHere = change.edits.length > 0;
  return (
    <Dialog
      wide
      title={changeText(t, change)}
      description={t('fixes.belongs', { where: t(`fixes.where.${change.where}`) })}
      onClose={onClose}
    >
      {problem && <Callout tone="bad">{problemText(t, problem)}</Callout>}
      <pre
        tabIndex={0}
        role="group"
        aria-label={t('fixes.diff')}
        className="max-h-56 min-h-16 shrink-0 overflow-auto rounded-lg border py-1.5 font-mono text-xs wrap-anywhere whitespace-pre-wrap"
      >
        {lines.slice(0, MAX_LINES).map((line, index) => (
          <span key={index} className={`block px-3 ${(index > 1 && LINE_LOOKS[line.charAt(0)]) || 'text-muted'}`}>
            {line.length > MAX_LINE_CHARS ? `${line.slice(0, MAX_LINE_CHARS).toWellFormed()}…` : line}
          </span>
        ))}
        {lines.length > MAX_LINES && (
          <span className="px-3">{t('fixes.moreLines', { count: lines.length - MAX_LINES })}</span>
        )}
      </pre>
      <div className="flex items-center gap-2">
        <p className="mr-auto text-muted">
          {preview && preview.tokens !== before && t('fixes.tokens', { before, after: preview.tokens })}{' '}
          {fix.pushesOut.length > 0 && pushesOutText(t, fix, nameOf)}
        </p>
        {preview && <CopyButton label={t('fixes.copy')} text={() => preview.diff} />}
        {isAppliedHere && (
          <Button
            look="primary"
            onClick={() => {
              edit((current) => applyChange(current, change));
              onClose();
            }}
          >
            {t('fixes.apply')}
          </Button>
        )}
      </div>
      {isAppliedHere && change.where !== 'server' && <Proof subject={subject} change={change} code={code} />}
    </Dialog>
  );
}
