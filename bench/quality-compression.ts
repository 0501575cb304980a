// Plans each passage alone under a cap of half its tokens, and looks for the answer in what is sent.
import { planCase, type Engine } from '../lib/assembly/engine';
import { parseCase } from '../lib/case/case';
import { statementsOf } from '../lib/relevance/sentences';
import { paragraphsOf } from './corpus';
import type { Score } from './quality';

const CORPORA = [
  ['KorQuAD', 'KorQuAD_v1.0_dev.json', 94],
  ['XQuAD', 'xquad.en.json', 88],
] as const;

function evidenceSent(text: string, question: string, cap: number, engine: Engine): string {
  const subject = parseCase({
    model: 'Qwen/Qwen3-8B',
    prompt: {
      layers: { persona: 'Answer.' },
      budget: { rag_max: cap },
      policies: { overflow: 'extract', evidence_template: '{text}' },
    },
    question,
    blocks: [{ id: 'passage', kind: 'document', text }],
  });
  const { prompt } = planCase(subject, engine);
  const span = prompt.spans.find(({ layer }) => layer === 'evidence');
  return span ? prompt.text.slice(span.start, span.end) : '';
}

export function compressionQuality(shared: string, engine: Engine): Score[] {
  return CORPORA.flatMap(([name, file, target]) => {
    const trials = paragraphsOf(shared, file).flatMap(({ context, qas }) => {
      const half = Math.floor(engine.tokenizer.count(context) / 2);
      const shortEnough = statementsOf(context)
        .map((range) => context.slice(...range))
        .filter((statement) => engine.tokenizer.count(statement) <= half);
      return qas.map(({ question, answers }, index) => {
        const holds = (text: string): boolean => answers.some((answer) => text.includes(answer.text));
        return {
          isFirst: index === 0,
          isKept: holds(evidenceSent(context, question, half, engine)),
          isPossible: shortEnough.some(holds),
        };
      });
    });
    const [first, others] = [trials.filter(({ isFirst }) => isFirst), trials.filter(({ isFirst }) => !isFirst)];
    const score = (what: string, some: typeof trials, key: 'isKept' | 'isPossible'): Score => ({
      what: `${name}: ${what}`,
      hits: some.filter((trial) => trial[key]).length,
      total: some.length,
    });
    return [
      { ...score('first questions', first, 'isKept'), target },
      score('first questions, best possible', first, 'isPossible'),
      score('other questions', others, 'isKept'),
      score('other questions, best possible', others, 'isPossible'),
    ];
  });
}
