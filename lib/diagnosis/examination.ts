// What every family of findings is given, and the ways in which they point at tokens and edit a request.
import type { Engine, Planned } from '../assembly/engine';
import type { ImportedBlock } from '../assembly/imported-blocks';
import type { Rendered } from '../assembly/render-imported';
import { isImported, type Case } from '../case/case';
import type { NoticeCode, Params } from '../case/codes';
import { isRecord } from '../case/fields';
import { toPlain } from '../case/json';
import type { Gap, Outcome } from '../case/logged';
import type { Notice } from '../case/plan';
import { withText } from '../chat/content';
import { tokenAtOrAfter, type Span } from '../chat/prompt-tokens';
import type { RequestBlock } from '../chat/read-request';
import { inCase, inRequest, type Edit, type Fix } from './change';
import type { Excerpt } from './facts';

export interface Finding extends Notice {
  fixes: Fix[];
  /** The tokens of the prompt that it is about. */
  tokens?: [start: number, end: number];
  /** How many tokens it wastes, or loses. */
  cost?: number;
  excerpt?: Excerpt;
  /** For a fact that was not found: what comes close to it. */
  suggestions?: string[];
  /** The position in `expect.facts` of the fact that it traces. */
  fact?: number;
}

export type Check = (exam: Examination) => Finding[];

export type Pointer = Pick<Finding, 'block' | 'tokens'>;

export function finding(
  code: NoticeCode,
  severity: Notice['severity'],
  params: Params = {},
  more: Partial<Finding> = {},
): Finding {
  return { code, severity, params, fixes: [], ...more };
}

export class Examination {
  readonly plan: Planned['plan'];
  readonly prompt: Planned['prompt'];
  /** An imported request's fields. For an assembled one, those that findings read. */
  readonly body: Record<string, unknown>;
  /** An imported request's blocks. None for an assembled one. */
  readonly blocks: ImportedBlock[];
  /** The objects among `body.messages`. */
  readonly messages: Record<string, unknown>[];
  /** The stretches of the prompt that are not the template's. */
  readonly spans: Span[];
  readonly kinship: Rendered['kinship'];
  readonly gaps: Gap[];
  readonly outcome: Outcome;
  private tokensOfBlock?: Map<string | undefined, [start: number, end: number]>;
  private blockOfMessage?: Map<number, string>;

  /** `ran` is what came of running this very plan, and outranks the log. */
  constructor(
    readonly subject: Case,
    readonly planned: Planned,
    readonly engine: Engine,
    ran?: Outcome,
  ) {
    const { plan, prompt, imported } = planned;
    this.plan = plan;
    this.prompt = prompt;
    this.blocks = imported?.blocks ?? [];
    this.outcome = ran ?? imported?.outcome ?? {};
    this.gaps = (isImported(subject) && subject.logged?.gaps) || [];
    this.kinship = imported?.kinship ?? 'ours';
    this.body = isImported(subject)
      ? (toPlain(imported!.body) as Record<string, unknown>)
      : { ...subject.sampling, response_format: engine.prompts.resolve(subject.prompt).prompt.response_format };
    this.messages = Array.isArray(this.body.messages) ? this.body.messages.filter(isRecord) : [];
    this.spans = prompt.spans.filter(({ layer }) => layer !== 'template');
  }

  get isImported(): boolean {
    return this.planned.imported !== undefined;
  }

  textOf({ start, end }: Span): string {
    return this.prompt.text.slice(start, end);
  }

  count(text: string): number {
    return this.planned.counter.tokenizer.count(text);
  }

  /** By offsets inside a span; with none, the whole of it. */
  within(span: Span, from = 0, to = span.end - span.start): Pointer {
    const { starts } = this.prompt;
    return {
      block: span.block,
      tokens: [tokenAtOrAfter(starts, span.start + from + 1) - 1, tokenAtOrAfter(starts, span.start + to)],
    };
  }

  atBlock(id: string | undefined): Pointer {
    if (!this.tokensOfBlock) {
      this.tokensOfBlock = new Map();
      for (const { block, tokenStart, tokenEnd } of this.spans)
        this.tokensOfBlock.set(block, [this.tokensOfBlock.get(block)?.[0] ?? tokenStart, tokenEnd]);
    }
    return { block: id, tokens: this.tokensOfBlock.get(id) };
  }

  atMessage(index: number): Pointer {
    // Reversed, so that a message's first block is the one that stays.
    this.blockOfMessage ??= new Map(
      this.blocks
        .filter(({ path }) => path[0] === 'messages')
        .reverse()
        .map(({ path, id }) => [path[1], id]),
    );
    return this.atBlock(this.blockOfMessage.get(index));
  }

  /** The edits that rewrite an imported request's messages, block by block. */
  rewriting(rewrite: (block: ImportedBlock) => string): Edit[] {
    const texts = new Map<RequestBlock, string>();
    for (const block of this.blocks)
      if (block.path[0] === 'messages') texts.set(block.whole, (texts.get(block.whole) ?? '') + rewrite(block));
    return [...texts].flatMap(([whole, text]) =>
      text === whole.text
        ? []
        : inRequest([...whole.path, 'content'], withText(this.messages[whole.path[1]]?.content, text)),
    );
  }

  thinkingEdits(thinking: boolean): Edit[] {
    return [
      this.isImported
        ? inRequest(['chat_template_kwargs', 'enable_thinking'], thinking)
        : inCase(['thinking'], thinking),
    ];
  }

  /** For an assembled case, `tokens` is shared as the reserves are. */
  outputEdits(tokens: number): Edit[] {
    if (this.isImported)
      return [inRequest([this.body.max_completion_tokens == null ? 'max_tokens' : 'max_completion_tokens'], tokens)];
    return [inCase(['budget', 'response_reserve'], tokens - this.plan.thinking_reserve)];
  }

  samplingEdits(sampling: Record<string, number>): Edit[] {
    return Object.entries(sampling).map(([name, value]) =>
      this.isImported ? inRequest([name], value) : inCase(['sampling', name], value),
    );
  }
}

/** A fix that would change nothing is not offered. */
export const offered = (...fixes: (Fix | false | undefined)[]): Fix[] =>
  fixes.filter(
    (each): each is Fix =>
      !!each && (each.change.edits.length > 0 || each.change.where === 'server' || each.change.what === 'replan'),
  );

const QUOTED_CHARS = 60;

export function quoted(text: string): string {
  const characters = [
    ...text
      .slice(0, 4 * QUOTED_CHARS)
      .replace(/\s+/g, ' ')
      .trim(),
  ];
  return characters.length > QUOTED_CHARS ? `${characters.slice(0, QUOTED_CHARS).join('')}…` : characters.join('');
}

/** The text with its code blanked out, so that offsets still hold. */
export const withoutCode = (text: string): string =>
  text.includes('`') ? text.replace(/```[^]*?(?:```|$)|`[^`\n]+`/g, (code) => ' '.repeat(code.length)) : text;
