import { totalsOf, type Result } from '../comparison/scoreboard';
import type { Side } from '../comparison/sides';
import { layerDiffs } from '../comparison/word-diff';
import type { Evaluation } from '../inference/evaluation';
import type { RunResult } from '../inference/run';
import type { Report } from './report-files';

export type About = Pick<Report, 'title' | 'date' | 'language' | 'marks' | 'rates' | 'unplanned'> & { repeats: number };

export const saidText = ({ answer, toolCalls }: RunResult): string =>
  [answer.text.trim(), ...toolCalls.map(({ function: call }) => `${call.name}(${call.arguments})`)]
    .filter(Boolean)
    .join('\n');

export function reportOf(evaluation: Evaluation, { repeats, ...about }: About): Report {
  const planned = new Map(evaluation.rows.map((each) => [each.row.id, each]));
  const results = evaluation.rows.map((each) => evaluation.resultOf(each, repeats));
  // Rows that bring their own prompts may each differ, so one whose rules changed speaks for them.
  const sample =
    evaluation.rows.find(({ comparison }) => comparison.changed_layers.includes('rules')) ?? evaluation.rows[0];
  return {
    ...about,
    results,
    totals: totalsOf(results),
    variants: evaluation.variants,
    diffs: sample ? layerDiffs(sample) : [],
    answerTexts: ({ id }: Result, side: Side) =>
      evaluation
        .answersTo(planned.get(id)!, side, repeats)
        .flatMap(({ run }) => (run.result.error ? [] : saidText(run.result))),
  };
}
