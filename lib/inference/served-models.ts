import * as z from 'zod';
import { isImported, type Case } from '../case/case';
import { sentModelName } from '../case/edits';
import type { Problem } from '../case/input-error';
import type { Plan } from '../case/plan';
import { findModel, isSameModel } from '../case/models';
import { maybe } from './chunk';

/** The endpoint for helper steps. */
export const LIGHT_ENDPOINT = 'light';

export interface ServedModel {
  /** The name that requests must use. */
  id: string;
  /** What it was loaded from, when the name is an alias. */
  root?: string;
  window?: number;
}

export interface EndpointStatus {
  name: string;
  models?: ServedModel[];
  problem?: Problem;
}

const modelListSchema = z.object({
  data: z.array(z.object({ id: z.string(), root: maybe(z.string()), max_model_len: maybe(z.int().positive()) })),
});

/** Reads the body of `/v1/models`; undefined when it is something else. */
export function servedModelsOf(body: unknown): ServedModel[] | undefined {
  return modelListSchema
    .safeParse(body)
    .data?.data.map(({ id, root, max_model_len }) => ({ id, root, window: max_model_len }));
}

/** What a case would have to take from the server to agree with it. */
export interface Disagreement {
  served: ServedModel;
  /** Whether it is a model that we can count for. */
  isKnown: boolean;
  /** The name to send, when the server knows none by the case's. */
  name?: string;
  /** The model to count with, when the server's is another that we know. */
  model?: string;
  window?: number;
}

/** `atHand` are the models beyond the built-in ones that need no download. */
export function disagreementWith(
  models: ServedModel[],
  plan: Plan,
  sentName: string | undefined,
  atHand: string[] = [],
): Disagreement | undefined {
  const loaded = plan.model_details?.isLoaded ? [plan.model, ...atHand] : atHand;
  const idOf = (name: string): string | undefined =>
    loaded.find((id) => id === name) ?? findModel(name)?.id ?? loaded.find((id) => isSameModel(id, name));
  const known = ({ id, root }: ServedModel): string | undefined => idOf(root ?? id) ?? idOf(id);
  const served =
    models.find(({ id }) => id === sentName) ?? models.find((model) => known(model) === plan.model) ?? models[0];
  if (!served) return undefined;
  const found: Disagreement = {
    served,
    isKnown: known(served) !== undefined,
    name: sentName !== undefined && served.id !== sentName ? served.id : undefined,
    model: known(served) === plan.model ? undefined : known(served),
    window: served.window === plan.window ? undefined : served.window,
  };
  return (found.name ?? found.model ?? found.window) === undefined ? undefined : found;
}

/** Gives a request that states no window that of the server, if the server has the very model that it names. */
export function withServedWindow(subject: Case, models: ServedModel[]): Case {
  if (models.length === 0 || !isImported(subject) || (subject.window ?? subject.logged?.window) !== undefined)
    return subject;
  const name = sentModelName(subject);
  const window = models.find(({ id, root }) => id === name || root === name)?.window;
  return name !== undefined && window ? { ...subject, window } : subject;
}
