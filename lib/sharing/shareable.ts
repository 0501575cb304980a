// The part of a case that may leave: what its asker may see, with the prompt's own text in place of its name.
import { permittedBlocks } from '../assembly/access';
import { planCase, type Engine, type Planned } from '../assembly/engine';
import { revisionOf } from '../assembly/history-rules';
import { referenceOf } from '../assembly/prompts';
import { isKind, type Block } from '../case/block';
import { isImported, type AssembledCase, type Case, type ImportedCase } from '../case/case';
import { withHelperResult } from '../case/helper-results';
import { loggedOutcome, otherOwnerOf, requestDigestOf } from '../case/logged';
import type { Masker } from './mask';

const namesOf = (block: Block): string[] => [
  block.id,
  ...(isKind(block, 'document') && block.document ? [block.document] : []),
];

function withoutDenied(subject: AssembledCase, { denied }: Planned): AssembledCase {
  const blocks = permittedBlocks(subject.blocks, denied);
  const known = new Set(blocks.flatMap(namesOf));
  const only = (names: string[] | undefined): string[] | undefined => names?.filter((name) => known.has(name));
  return {
    ...subject,
    asker: subject.asker && { ...subject.asker, documents: only(subject.asker.documents) },
    blocks: blocks.map((block) =>
      isKind(block, 'document') ? { ...block, supersedes: only(block.supersedes) } : block,
    ),
  };
}

/** A summary that was up to date with its sources is so with their masked texts. */
function withMaskedBlocks(subject: AssembledCase, masker: Masker): AssembledCase {
  const masked = masker.value(subject);
  const revised = new Map(subject.blocks.map((block, index) => [revisionOf(block), revisionOf(masked.blocks[index]!)]));
  const blocks = masked.blocks.map((block) => {
    if (!isKind(block, 'summary') || !block.revisions) return block;
    const revisions = Object.entries(block.revisions).map(([id, revision]) => [id, revised.get(revision) ?? revision]);
    return { ...block, revisions: Object.fromEntries(revisions) };
  });
  return { ...masked, blocks };
}

/**
 * Only the answers that this plan uses go along, as others may have been made for another asker. They are stored under
 * their request and asker, both of which may have changed, so each is given again to the step that asks for it.
 */
function withUsedAnswers(
  start: AssembledCase,
  original: AssembledCase,
  { plan }: Planned,
  engine: Engine,
  masker?: Masker,
): AssembledCase {
  const unused = plan.helpers!.filter(({ output }) => output !== undefined);
  for (let subject = start; ;) {
    const { calls, plan: now } = unused.length > 0 ? planCase(subject, engine) : { calls: [], plan };
    const waiting = now.helpers!.filter(({ output }) => output === undefined);
    const answerFor = (index: number): number =>
      unused.findIndex(
        ({ step, block }) =>
          step === waiting[index]!.step && (block && (masker?.text(block) ?? block)) === waiting[index]!.block,
      );
    const index = calls.findIndex((_, each) => answerFor(each) >= 0);
    if (index < 0) return subject;
    const [{ output = '', model = '' } = {}] = unused.splice(answerFor(index), 1);
    const madeAt = original.model_outputs!.find(({ text }) => text === output)!.made_at!;
    subject = withHelperResult(subject, calls[index]!.accept({ text: masker?.text(output) ?? output, model, madeAt }));
  }
}

function shareableRequest(subject: ImportedCase, masker?: Masker): ImportedCase {
  const { logged } = subject;
  const retrieved = logged?.retrieved?.filter((document) => !otherOwnerOf(document, logged));
  const own = { ...subject, logged: logged && { ...logged, retrieved } };
  if (!masker) return own;
  const masked = { ...masker.value({ ...own, request: '' }), request: masker.json(own.request) };
  if (masked.request === own.request || !masked.logged || !loggedOutcome(subject)) return masked;
  // The reply still belongs to it, but the server's count does not.
  return { ...masked, logged: { ...masked.logged, usage: undefined, request_digest: requestDigestOf(masked.request) } };
}

export function shareable(whole: Case, engine: Engine, masker?: Masker): Case {
  const subject = { ...whole, recorded_runs: undefined } as Case;
  if (isImported(subject)) return shareableRequest(subject, masker);
  const planned = planCase(subject, engine);
  const text = engine.prompts.files.find((file) => referenceOf(file) === planned.plan.prompt)?.text;
  const bare = { ...withoutDenied(subject, planned), prompt: text ?? subject.prompt, model_outputs: undefined };
  return withUsedAnswers(masker ? withMaskedBlocks(bare, masker) : bare, subject, planned, engine, masker);
}

/** Where this server has the very prompt that came along, the case names it again. */
export function withOwnPrompt(subject: Case, { prompts }: Engine): Case {
  if (isImported(subject) || typeof subject.prompt !== 'string') return subject;
  const file = prompts.files.find(({ text }) => text === subject.prompt);
  return file ? { ...subject, prompt: referenceOf(file) } : subject;
}
