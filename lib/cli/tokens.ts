import { planCase, type Engine } from '../assembly/engine';
import { doubtsAbout } from '../assembly/plan-imported';
import { renderImported } from '../assembly/render-imported';
import { isImported, type Case } from '../case/case';
import type { NoticeCode } from '../case/codes';
import { countMethodOf, LAYERS, type Notice } from '../case/plan';
import { plainText } from '../chat/text';
import type { Tokenizer } from '../tokenizer/tokenizer';
import { english as t } from '../wording/catalogue';
import { noticeText } from '../wording/sentences';
import { engineFor, forEachCase, type InputOptions } from './input';
import { EXIT, printWarning, table, type ExitCode } from './output';

interface Counted {
  output: string;
  notices: Notice[];
}

const NOTES_ON_A_COUNT: NoticeCode[] = ['older_behaviour', 'images_estimated', 'tokenizers_differ'];

export async function tokensCommand(file: string, options: InputOptions): Promise<ExitCode> {
  const engine = await engineFor(options);
  let index = 0;
  // These hold for every line of a log, so each is said once.
  const unsaid = new Set<NoticeCode>(['own_renderer', 'template_reads_clock']);
  if (options.model === undefined) unsaid.add('counted_as');
  const isAllRead = await forEachCase(file, options, engine, (subject, line) => {
    const { output, notices } = options.json ? asJson(subject, engine) : asTable(subject, engine, line, index++);
    for (const notice of notices) {
      if (notice.severity !== 'note' || NOTES_ON_A_COUNT.includes(notice.code) || unsaid.delete(notice.code))
        printWarning(noticeText(t, notice), { line });
    }
    return output;
  });
  return isAllRead ? EXIT.fine : EXIT.unusable;
}

/** An imported request is only rendered: on a long log, planning each one would cost more than counting it. */
function rendered(subject: Case, engine: Engine): { text: string; tokenizer: Tokenizer; notices: Notice[] } {
  if (isImported(subject)) {
    const request = renderImported(subject, engine);
    return {
      text: plainText(request.text),
      tokenizer: request.counter.tokenizer,
      notices: doubtsAbout(subject, request),
    };
  }
  const { plan, prompt, counter } = planCase(subject, engine);
  return { text: prompt.text, tokenizer: counter.tokenizer, notices: plan.notices };
}

/** A call whose prompt is not in the log has no count. */
function asJson(subject: Case, engine: Engine): Counted {
  const { text, tokenizer, notices } = rendered(subject, engine);
  const { ids } = tokenizer.tokenize(text);
  const count = notices.some(({ params }) => params.gap === 'no_messages') ? null : ids.length;
  const method = countMethodOf(notices) === 'exact' ? '' : ',"count_method":"estimate"';
  return { notices, output: `{"count":${count},"ids":[${ids.join()}],"text":${JSON.stringify(text)}${method}}` };
}

/** One request is shown whole; a log gets a row for each. */
function asTable(subject: Case, engine: Engine, line: number | undefined, index: number): Counted {
  const { plan, prompt } = planCase(subject, engine);
  const layers = LAYERS.filter((layer) => plan.layers[layer] > 0);
  if (line === undefined) {
    const rows = layers.map((layer) => [t(`layers.${layer}`), plan.layers[layer]]);
    const counts = table([t('columns.layer'), t('columns.tokens')], [...rows, [t('columns.total'), plan.input_tokens]]);
    return { notices: plan.notices, output: `${prompt.text.trimEnd()}\n\n${counts}` };
  }
  const row = (first: string, second: string, rest: string): string =>
    `${first.padStart(6)}  ${second.padStart(9)}  ${rest}`;
  const head = index === 0 ? `${row(t('columns.line'), t('columns.tokens'), t('columns.byLayer'))}\n` : '';
  const byLayer = layers.map((layer) => t('labelledCount', { label: t(`layers.${layer}`), value: plan.layers[layer] }));
  return {
    notices: plan.notices,
    output: head + row(String(line), t('number', { value: plan.input_tokens }), byLayer.join(', ')),
  };
}
