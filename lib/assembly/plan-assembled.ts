import { isKind, type Block } from '../case/block';
import type { AssembledCase } from '../case/case';
import { detailsOf } from '../case/models';
import { countMethodOf, isSent, type Decision, type Notice, type Plan } from '../case/plan';
import { withDigest } from '../case/plan-digest';
import { policiesOf, type Policies } from '../case/policies';
import { tokenizePrompt } from '../chat/prompt-tokens';
import { queryOf } from '../relevance/rank';
import { AbridgingPacker } from './abridging-packer';
import { deniedBlocks, permittedBlocks } from './access';
import { allocate } from './allocation';
import type { Candidate } from './candidate';
import { candidatesFor } from './candidates';
import { composer } from './composer';
import { counterFor } from './counter';
import { Drafter } from './draft';
import type { Engine, Planned } from './engine';
import { expressionsOf } from './evidence-formats';
import { EvidenceWriter } from './evidence-writer';
import { FramingPacker } from './framing-packer';
import { Helpers } from './helpers';
import { fixedId, layOut } from './layout';
import { cleanMessages } from './messages';
import { cautions, excesses, shortfalls } from './notices';
import { omissions } from './omissions';
import { relieveOverflow } from './overflow';
import { turnsIn } from './overflow-history';
import type { Packed } from './pack';
import { requestBody } from './request-body';
import { settingsOf } from './settings';
import { encodeResults } from './tool-results';

const RECENT_QUESTIONS = 3;

export function planAssembled(subject: AssembledCase, engine: Engine): Planned {
  const denied = deniedBlocks(subject.blocks, subject.asker);
  const blocks = permittedBlocks(subject.blocks, denied);
  const counter = counterFor(subject.model, subject, engine);
  const { model, format, tokenizer, meter, neutraliser, extractor } = counter;
  const resolved = engine.prompts.resolve(subject.prompt);
  const policies = policiesOf(resolved.prompt.policies, subject.policies);
  const layout = layOut(subject, resolved, policies, neutraliser);

  const earlier = earlierQuestions(blocks);
  const query = queryOf(subject.question, earlier);
  const helpers = new Helpers(subject, policies, earlier, engine, (helper) => planAssembled(helper, engine));
  const settings = settingsOf(subject, resolved.prompt, policies, model, () => policies.task ?? helpers.classify());
  const results = encodeResults(candidatesFor(subject, blocks, policies, query, helpers), subject.steps ?? [], blocks, {
    writer: counter.results,
    encoding: policies.stuff ? undefined : policies.result_encoding,
    maxTokens: settings.resultMax,
  });

  const evidenceWriter = new EvidenceWriter(
    policies,
    blocks.filter((block) => isKind(block, 'document')),
    neutraliser,
  );
  const drafter = new Drafter(neutraliser, evidenceWriter);
  const steps = cleanMessages(
    results.steps,
    { layer: 'tool_results', block: fixedId('steps') },
    drafter.cleanerFor(fixedId('steps')),
  );
  const compose = composer({
    layout,
    evidenceWriter,
    guidelinesIn: policies.guidelines_in,
    steps,
    thinking: settings.thinking,
  });
  const writers = { drafter, compose, format, meter };
  const packer = format.lists ? new FramingPacker(writers, format.lists) : new AbridgingPacker(writers);
  const limits = {
    room: policies.stuff ? Infinity : settings.room,
    caps: settings.caps,
    keepsDuplicates: policies.stuff,
  };
  const repack = (candidates: Candidate[]): Packed => allocate(candidates, limits, policies, packer);
  const count = (text: string): number => tokenizer.count(text);
  const { packed, reports } = relieveOverflow(repack(results.candidates), {
    blocks,
    policies,
    limits,
    query,
    helpers,
    extractor,
    count,
    repack,
  });

  const conversation = compose(packed.draft);
  const text = format.render(conversation);
  const prompt = tokenizePrompt(tokenizer, text);
  const caveats = [...counter.caveats(text), ...(format.mentions ? omissions(packed.decisions, prompt) : [])];
  const assembly = { subject, prompt: resolved.prompt, policies, settings, blocks, packed, helpers: helpers.reports };
  const [over, lacking] = [excesses(assembly), shortfalls(assembly)];
  const status = over.length > 0 ? 'over_budget' : lacking.length > 0 ? 'insufficient_evidence' : 'ready';
  const maxTokens = settings.maxTokensFor(prompt.ids.length);
  const request =
    status === 'ready' ? requestBody(conversation, subject, resolved.prompt, settings, maxTokens) : undefined;

  const plan: Plan = {
    status,
    request,
    digest: undefined,
    model: model.id,
    model_details: detailsOf(model),
    prompt: resolved.reference,
    prompt_digest: resolved.digest,
    thinking: settings.thinking,
    task: settings.task,
    input_tokens: prompt.ids.length,
    output_reserve: settings.output_reserve,
    thinking_reserve: settings.thinking_reserve,
    thinking_budget: settings.thinking_budget,
    max_tokens: maxTokens,
    margin: settings.margin,
    window: settings.window,
    count_method: countMethodOf(caveats),
    layers: prompt.layers,
    caps: settings.caps,
    decisions: finishedDecisions(packed, policies, settings.room),
    notices: [
      ...over,
      ...lacking,
      ...caveats,
      ...cautions(assembly),
      ...layout.notices,
      ...neutralised(drafter.markers, packed),
    ],
    overflow: reports,
    helpers: helpers.reports,
    tool_results: results.reports,
  };
  return { plan: withDigest(plan), counter, prompt, denied, calls: helpers.calls };
}

function earlierQuestions(blocks: Block[]): string[] {
  return turnsIn(blocks)
    .slice(-RECENT_QUESTIONS)
    .flatMap(({ messages }) => messages.flatMap(({ role, content }) => (role === 'user' && content) || []));
}

/** Adds the names by which an answer may cite each block. Stuffing had no limit, so it is shown against the real one. */
function finishedDecisions({ decisions, candidates }: Packed, policies: Policies, room: number): Decision[] {
  const printsNumbers = policies.evidence_format !== 'template' || policies.evidence_template.includes('{n}');
  decisions.forEach((decision, index) => {
    const { block } = candidates[index]!;
    if (policies.stuff) for (const check of decision.checks) check.limit = room;
    if (isKind(block, 'tool_result') && block.tool) decision.names = [block.tool];
    if (!isKind(block, 'document')) return;
    if (!printsNumbers) delete decision.citation;
    const { source, document, title } = block;
    if ((source ?? document ?? title) !== undefined)
      decision.names = [source, document, title].filter((name) => name !== undefined);
    if (policies.evidence_format === 'grounded' && block.found_by)
      decision.expressions = expressionsOf(block).map(({ id }) => id);
  });
  return decisions;
}

function neutralised(markers: Map<string, string>, { decisions }: Packed): Notice[] {
  const unsent = new Set(markers.size > 0 ? decisions.filter((decision) => !isSent(decision)).map(({ id }) => id) : []);
  return [...markers]
    .filter(([block]) => !unsent.has(block))
    .map(([block, marker]) => ({ code: 'neutralised', severity: 'note', params: { marker }, block }));
}
