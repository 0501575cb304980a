// Whether a run bears a fix out.
import type { Engine, Planned } from '../assembly/engine';
import type { Case } from '../case/case';
import type { NoticeCode } from '../case/codes';
import type { Outcome } from '../case/logged';
import { basicMisses } from '../comparison/misses';
import type { FactFinder } from '../diagnosis/facts';
import { findingsOf } from '../diagnosis/findings';
import { outcomeOf } from './recorded-run';
import type { RunResult } from './run';

export type Verdict = 'passed' | 'failed' | 'error';

/** A run passes if it ends by itself, holds each expected fact, and does not raise the finding again. */
export function verdictOn(
  result: RunResult,
  code: NoticeCode,
  { subject, planned, engine, finder }: { subject: Case; planned: Planned; engine: Engine; finder: FactFinder },
): Verdict {
  if (result.status !== 'done') return 'error';
  if (basicMisses(result, subject.expect?.facts ?? [], finder).length > 0) return 'failed';
  const raises = (outcome: Outcome | undefined): boolean =>
    findingsOf(subject, planned, engine, finder, outcome).some((finding) => finding.code === code);
  // What is raised with no reply at all is about the prompt, and would fail the old side whatever the model said.
  return raises(outcomeOf(result)) && !raises({}) ? 'failed' : 'passed';
}
