// An inspection as it crosses from the worker at each keystroke.
import { transfer } from 'comlink';
import { withDigest, withoutHashing } from '../case/plan-digest';
import type { Inspection } from './inspection';

export interface InspectionParcel {
  rest: Inspection;
  /** The lists with an entry for each block. JSON carries many small objects faster than a structured clone. */
  lists: string;
}

export function toParcel({ plan, prompt, blocks, ...others }: Inspection): InspectionParcel {
  const lists = [plan.decisions, prompt.spans, blocks.map((block) => ({ ...block, decision: undefined }))];
  return {
    rest: { ...others, plan: { ...withoutHashing(plan), decisions: [] }, prompt: { ...prompt, spans: [] }, blocks: [] },
    lists: JSON.stringify(lists),
  };
}

/** Moves the parcel's arrays along with the message that holds it, in place of copying them. */
export function moving<Message>(message: Message, { rest: { prompt } }: InspectionParcel): Message {
  return transfer(message, [prompt.ids.buffer, prompt.starts.buffer, prompt.midCharacter.buffer] as ArrayBuffer[]);
}

export function fromParcel({ rest: inspection, lists }: InspectionParcel): Inspection {
  const { plan, prompt } = inspection;
  [plan.decisions, prompt.spans, inspection.blocks] = JSON.parse(lists);
  const decisions = new Map(plan.decisions.map((decision) => [decision.id, decision]));
  for (const block of inspection.blocks) block.decision = decisions.get(block.id);
  withDigest(plan);
  return inspection;
}
