import { planCase, type Planned } from '../assembly/engine';
import { isImported } from '../case/case';
import { InputError } from '../case/input-error';
import { shrinkingWindow, stuffedPlan } from '../comparison/what-if';
import { english as t } from '../wording/catalogue';
import { planWithSentences } from '../wording/sentences';
import { assisted, type AssistOptions } from './assist';
import { engineFor, readCaseFile } from './input';
import { EXIT, printLine, printText, type ExitCode } from './output';
import {
  baselineTable,
  decisionsTable,
  deniedTable,
  encodingsTable,
  layersTable,
  noticeLines,
  shrinkTable,
  stepsTable,
  summary,
} from './plan-tables';

interface PlanOptions extends AssistOptions {
  assist?: boolean;
  showDenied?: boolean;
  stuffed?: boolean;
  shrink?: boolean;
}

export async function planCommand(file: string, options: PlanOptions): Promise<ExitCode> {
  const engine = await engineFor(options);
  const read = await readCaseFile(file, options, engine);
  const { subject, failure } = options.assist
    ? await assisted(read.subject, engine, options)
    : { ...read, failure: undefined };
  const { plan, denied }: Planned = subject === read.subject ? read.planned : planCase(subject, engine);
  if (isImported(subject) && (options.stuffed || options.shrink))
    throw new InputError('needs_assembled_case', {}, { file });
  const stuffed = options.stuffed && !isImported(subject) ? stuffedPlan(subject, engine) : undefined;
  const shrinking = options.shrink && !isImported(subject) ? [...shrinkingWindow(subject, engine)] : undefined;

  if (options.json) {
    const extras = {
      denied: options.showDenied
        ? denied.map(({ id, reason }) => ({ id, reason, message: t(`denials.${reason}`) }))
        : undefined,
      stuffed: stuffed && planWithSentences(t, stuffed),
      shrinking,
    };
    await printLine(JSON.stringify({ ...planWithSentences(t, plan), ...extras }, null, 2));
  } else {
    await printText(
      ...[summary, layersTable, decisionsTable, stepsTable, encodingsTable, noticeLines].map((section) =>
        section(plan),
      ),
      stuffed ? baselineTable(plan, stuffed) : '',
      shrinking ? shrinkTable(shrinking) : '',
      options.showDenied ? deniedTable(denied) : '',
    );
  }
  return plan.status === 'ready' && !failure ? EXIT.fine : EXIT.checkFailed;
}
