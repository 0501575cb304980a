// Where each expected fact went.
import type { Planned } from '../assembly/engine';
import { metadataText } from '../assembly/evidence-formats';
import { isKind, textOf, type Block } from '../case/block';
import { isImported, type AssembledCase } from '../case/case';
import { isSent } from '../case/plan';
import { policiesOf } from '../case/policies';
import type { Span } from '../chat/prompt-tokens';
import { fix, inCase, inRequest } from './change';
import { finding, offered, type Examination, type Finding } from './examination';
import type { FactFinder } from './facts';
import { Inclusion } from './inclusion';
import { nearMatches } from './near-matches';
import { separated } from './thinking-findings';
import { replan, truncationOf } from './window-findings';

/** Each fix costs a new plan, on every keystroke. */
const MAX_FACTS_WITH_FIXES = 3;
const METADATA = {
  effective: 'Effective',
  expires: 'Expires',
  owner: 'Owner',
  source: 'Source',
  pages: 'Pages',
  title: 'Title',
};

class Trace {
  private readonly params: { fact: string };

  constructor(
    private readonly exam: Examination,
    private readonly finder: FactFinder,
    private readonly spellings: string[],
    private readonly wantsFixes: boolean,
  ) {
    this.params = { fact: spellings[0] ?? '' };
  }

  verdict(): Finding {
    const { subject } = this.exam;
    return this.inPrompt() ?? (isImported(subject) ? this.inLog() : this.inCase(subject)) ?? this.absent();
  }

  private readonly has = (text: string): boolean => this.finder.has(text, this.spellings);

  private readonly isSentIn = ({ prompt }: Planned): boolean =>
    prompt.spans.some(({ layer, start, end }) => layer !== 'template' && this.has(prompt.text.slice(start, end)));

  private pointAt(span: Span): Pick<Finding, 'block' | 'tokens'> {
    const range = this.finder.rangeIn(this.exam.textOf(span), this.spellings);
    return this.exam.within(span, ...(range ?? []));
  }

  private inPrompt(): Finding | undefined {
    const { exam } = this;
    const places = exam.spans.filter((span) => this.has(exam.textOf(span))).slice(0, 50);
    if (places.length === 0) return undefined;
    const { lost, cause } = truncationOf(exam) ?? {};
    const pointers = (lost ? places : places.slice(0, 1)).map((span) => this.pointAt(span));
    const seen = pointers.find(({ tokens }) => !lost || tokens![0] >= lost[1] || tokens![1] <= lost[0]);
    const params = { ...this.params, id: (seen ?? pointers[0]!).block ?? '' };
    if (!seen) {
      const cure =
        cause === 'field'
          ? fix('no_truncation', 'request', [inRequest(['truncate_prompt_tokens']), inRequest(['truncation_side'])])
          : undefined;
      return finding(
        'fact_cut',
        'error',
        { ...params, cause: cause! },
        { ...pointers[0], fixes: offered(cure, exam.isImported && replan) },
      );
    }
    const { reply } = exam.outcome;
    const said =
      reply && [separated(reply).answer, ...(reply.tool_calls ?? []).map((call) => call.arguments)].join('\n').trim();
    const position = { token: seen.tokens![0], share: seen.tokens![0] / exam.plan.input_tokens };
    return said && !this.has(said)
      ? finding('fact_unused', 'warning', { ...params, ...position }, seen)
      : finding('fact_sent', 'note', { ...params, ...position }, seen);
  }

  private inLog(): Finding | undefined {
    const { exam } = this;
    const reasonings = exam.messages.map(({ reasoning, reasoning_content }) =>
      String(reasoning ?? reasoning_content ?? ''),
    );
    const cut = exam.blocks.find(
      ({ text, path }) => this.has(text) || (path[0] === 'messages' && this.has(reasonings[path[1]]!)),
    );
    if (cut)
      return finding(
        'fact_cut',
        'error',
        { ...this.params, id: cut.id, cause: 'template' },
        { block: cut.id, excerpt: this.finder.excerpt(cut.text, this.spellings) },
      );
    const retrieved = isImported(exam.subject) ? (exam.subject.logged?.retrieved ?? []) : [];
    const document = retrieved.find(({ text = '' }) => this.has(text));
    return (
      document &&
      finding('fact_not_sent', 'error', { ...this.params, name: document.source ?? document.id }, { fixes: [replan] })
    );
  }

  private inCase(subject: AssembledCase): Finding | undefined {
    const { planned, plan, engine } = this.exam;
    const deniedAt = new Map(planned.denied.map(({ index, reason }) => [index, reason]));
    const indexOf = new Map(
      subject.blocks.flatMap(({ id }, index) => (deniedAt.has(index) ? [] : [[id, index] as const])),
    );
    const permitted = plan.decisions.map((decision) => ({
      decision,
      index: indexOf.get(decision.id)!,
      block: subject.blocks[indexOf.get(decision.id)!]!,
    }));
    const inclusion = new Inclusion(subject, plan, engine);

    const holder = permitted.find(({ block }) => this.has(textOf(block)));
    if (holder) {
      const { decision, index, block } = holder;
      const excerpt = this.finder.excerpt(textOf(block), this.spellings);
      const params = { fact: excerpt?.match ?? this.params.fact, id: block.id };
      // A block that was sent whole has lost only the reasoning in it.
      if (decision.outcome === 'kept')
        return finding('fact_cut', 'error', { ...params, cause: 'template' }, { block: block.id });
      const fixes = this.wantsFixes ? inclusion.fixesFor({ index, isMet: this.isSentIn }) : [];
      return finding(decision.outcome === 'excluded' ? 'fact_left_out' : 'fact_lost', 'error', params, {
        block: block.id,
        excerpt,
        fixes,
      });
    }

    for (const { block, decision } of permitted.toSorted(
      (a, b) => Number(isSent(b.decision)) - Number(isSent(a.decision)),
    )) {
      const field = this.metadataWithFact(block);
      if (!field) continue;
      const printing =
        this.wantsFixes && isSent(decision) && inclusion.proved(this.printing(subject, field), this.isSentIn).fix;
      return finding(
        'fact_in_metadata',
        'error',
        { ...this.params, id: block.id, field },
        { block: block.id, fixes: offered(printing) },
      );
    }

    const denial = [...deniedAt].find(([index]) => this.has(textOf(subject.blocks[index]!)))?.[1];
    return denial && finding('fact_denied', 'warning', { ...this.params, reason: denial });
  }

  private metadataWithFact(block: Block): string | undefined {
    if (!isKind(block, 'document')) return undefined;
    const fields = [
      ...Object.keys(METADATA).map((name) => [name, block[name as keyof typeof METADATA]] as const),
      ...Object.entries(block.extra ?? {}),
    ];
    return fields.find(([, value]) => this.has(metadataText(value) ?? ''))?.[0];
  }

  /** The format in force, with one more line. */
  private printing(subject: AssembledCase, field: string): ReturnType<typeof fix> {
    const { evidence_format, evidence_template } = policiesOf(
      this.exam.engine.prompts.resolve(subject.prompt).prompt.policies,
      subject.policies,
    );
    const current =
      { template: evidence_template, grounded: '근거 {n} [{id}] document_id={document} pages={pages}\n{text}' }[
        evidence_format as string
      ] ?? '[{n}] {title}\n{text}';
    const line = `${METADATA[field as keyof typeof METADATA] ?? field}: {${field}}\n`;
    const template = current.replace(/^.*\{text\}/m, (textLine) => line + textLine);
    return fix(
      'print_metadata',
      'prompt',
      [inCase(['policies', 'evidence_format'], 'template'), inCase(['policies', 'evidence_template'], template)],
      { field },
    );
  }

  private absent(): Finding {
    const { exam } = this;
    const { subject, planned } = exam;
    const deniedAt = new Set(planned.denied.map(({ index }) => index));
    const texts = isImported(subject)
      ? [...exam.blocks, ...(subject.logged?.retrieved ?? [])].map(({ text = '' }) => text)
      : subject.blocks.filter((_, index) => !deniedAt.has(index)).map(textOf);
    const scope =
      exam.gaps.length > 0
        ? 'partial'
        : !isImported(subject)
          ? 'case'
          : subject.logged?.retrieved
            ? 'retrieved'
            : 'request';
    return finding(
      'fact_absent',
      'warning',
      { ...this.params, scope },
      { suggestions: nearMatches(this.params.fact, texts) },
    );
  }
}

export function factFindings(exam: Examination, finder: FactFinder): Finding[] {
  let searches = 0;
  return (exam.subject.expect?.facts ?? []).map((spellings, fact) => {
    const verdict = new Trace(exam, finder, spellings, searches < MAX_FACTS_WITH_FIXES).verdict();
    if (verdict.severity === 'error') searches++;
    return { ...verdict, fact };
  });
}
