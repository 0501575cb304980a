// S3 and S4: 500 passages and 200 messages into 28,672 tokens, beside prompt-tsx.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import promptTsx, {
  type BasePromptElementProps,
  type ITokenizer,
  type OutputMode,
  type PromptPiece,
  type Raw,
} from '@vscode/prompt-tsx';
import { initSync, Kitoken } from 'kitoken/web';
import { createEngine, planCase, type Engine } from '../lib/assembly/engine';
import { PromptLibrary } from '../lib/assembly/prompts';
import { parseCase, type AssembledCase } from '../lib/case/case';
import { installedTokenizer } from '../lib/cli/installation';
import { paragraphsOf, TOKENIZER_FOLDER } from './corpus';
import { resultOf, timed, type Result } from './result';

const ROOM = 28_672;
const SAMPLES = 15;
const PERSONA = '자료만 보고 답합니다.';
const CHATML_TOKENS_A_MESSAGE = 5;

interface Job extends BasePromptElementProps {
  passages: string[];
  turns: { question: string; answer: string }[];
  question: string;
  room: number;
}

/** Passages and turns take turns in priority, so that both are kept and both are cut. */
const priorityOf = (rank: number, count: number): number => Math.round((1000 * rank) / count);

function caseFor({ passages, turns, question }: Job): AssembledCase {
  const blocks = [
    ...passages.map((text, index) => ({
      id: `passage-${index}`,
      kind: 'document',
      text,
      priority: priorityOf(index, passages.length),
    })),
    ...turns.map((turn, index) => ({
      id: `turn-${index}`,
      kind: 'history',
      priority: priorityOf(turns.length - 1 - index, turns.length),
      messages: [
        { role: 'user', content: turn.question },
        { role: 'assistant', content: turn.answer },
      ],
    })),
  ];
  const prompt = { layers: { persona: PERSONA }, budget: { response_reserve: 4096 } };
  return parseCase({ model: 'Qwen/Qwen3-8B', window: ROOM + 4096, prompt, question, blocks }) as AssembledCase;
}

const element = (ctor: unknown, props: object | null, ...children: unknown[]): PromptPiece =>
  ({ ctor, props, children: children.flat() }) as PromptPiece;

class PeerPrompt extends promptTsx.PromptElement<Job> {
  override render(): PromptPiece {
    const { SystemMessage, UserMessage, AssistantMessage, TextChunk } = promptTsx;
    const { passages, turns, question } = this.props;
    const evidence = passages.map((text, index) =>
      element(TextChunk, { priority: 1000 - priorityOf(index, passages.length) }, `[${index + 1}] ${text}\n\n`),
    );
    const history = turns.flatMap((turn, index) => {
      const props = { priority: 1000 - priorityOf(turns.length - 1 - index, turns.length) };
      return [element(UserMessage, props, turn.question), element(AssistantMessage, props, turn.answer)];
    });
    return element(
      vscppf,
      null,
      element(SystemMessage, { passPriority: true }, PERSONA, evidence),
      history,
      element(UserMessage, null, question),
    );
  }
}

/** The stock WASM tokenizer behind a count cache. */
function peerTokenizer(kitoken: Kitoken): ITokenizer<OutputMode.Raw> {
  const counts = new Map<string, number>();
  const tokenLength = (part: Raw.ChatCompletionContentPart): number => {
    const text = 'text' in part ? part.text : '';
    return counts.get(text) ?? counts.set(text, kitoken.encode(text, true).length).get(text)!;
  };
  return {
    mode: promptTsx.OutputMode.Raw,
    tokenLength,
    countMessageTokens: ({ content }) =>
      content.reduce((sum, part) => sum + tokenLength(part), CHATML_TOKENS_A_MESSAGE),
  };
}

/** Reading the digest makes the plan take it. */
function planned(subject: AssembledCase, engine: Engine): number {
  const { digest, input_tokens } = planCase(subject, engine).plan;
  assert(digest);
  return input_tokens;
}

export async function packing(shared: string): Promise<Result[]> {
  const paragraphs = paragraphsOf(shared, 'KorQuAD_v1.0_dev.json');
  const job: Job = {
    passages: paragraphs.slice(0, 500).map(({ context }) => context),
    turns: paragraphs
      .slice(500, 600)
      .map(({ context, qas }) => ({ question: qas[0]!.question, answer: context.slice(0, 300) })),
    question: paragraphs[0]!.qas[0]!.question,
    room: ROOM,
  };
  const subject = caseFor(job);
  initSync({ module: readFileSync('public/tokenizer/kitoken.wasm') });
  const kitoken = Kitoken.from_tokenizers(readFileSync(`${TOKENIZER_FOLDER}/tokenizer.json`));

  const steps = [job, { ...job, question: `${job.question} 왜 그런가요?` }, { ...job, room: ROOM - 3000 }];
  const times = steps.map(() => ({ ours: [] as number[], peer: [] as number[] }));
  for (let round = 0; round < SAMPLES; round++) {
    const engine = createEngine(await installedTokenizer(), new PromptLibrary([]));
    const tokenizer = peerTokenizer(kitoken);
    for (const [index, step] of steps.entries()) {
      // A copy, as the worker gets one: nothing is recognised by identity.
      const copy = structuredClone({ ...subject, question: step.question, window: step.room + 4096 });
      const isFull = (tokens: number): void =>
        assert(tokens <= step.room && tokens > 0.95 * step.room, `${tokens} of ${step.room}`);
      times[index]!.ours.push(await timed(() => isFull(planned(copy, engine))));
      times[index]!.peer.push(
        await timed(async () =>
          isFull(
            (await promptTsx.renderPrompt(PeerPrompt, step, { modelMaxPromptTokens: step.room }, tokenizer)).tokenCount,
          ),
        ),
      );
    }
  }
  const rows = [
    ['S3', 'first plan', 2.5],
    ['S4', 'the plan after editing the question', 20],
    ['S4', 'the plan after a budget change', 20],
  ] as const;
  return rows.map(([id, work, target], index) => resultOf(id, work, times[index]!.ours, times[index]!.peer, target));
}
