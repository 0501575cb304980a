// The package's public types. They import nothing that an application would have to install.
import type { Citation, Decision, Notice, Plan as BarePlan } from '../case/plan';

export type { Check, Citation, HelperReport, Layer, OverflowReport, ResultReport } from '../case/plan';
export type { Rates, Usage } from '../comparison/usage';

/** A plan, with a sentence for each decision and notice. It is what `plan --json` prints. */
export interface Plan extends BarePlan {
  decisions: (Decision & { message: string })[];
  notices: (Notice & { message: string })[];
}

/** The fields of a case file. They are checked when the case is planned. */
export interface CaseFields {
  model: string;
  /** `NAME@VERSION`, `NAME`, or a prompt file's content. */
  prompt: string | Record<string, unknown>;
  question: string;
  window?: number;
  /** A Jinja template to count with, in place of the model's own. */
  chat_template?: string;
  now?: string;
  variables?: Record<string, string | number | boolean>;
  /** Take it from your own authentication, never from the user's request. */
  asker?: { org?: string; user?: string; session?: string; documents?: string[]; scopes?: string[] };
  blocks?: { id: string; kind: string; [field: string]: unknown }[];
  [field: string]: unknown;
}

/** A case's fields, or the text of a case file. */
export type CaseInput = CaseFields | string;

export interface HelperEndpoint {
  /** Up to and including `/v1`. */
  baseUrl: string;
  apiKey?: string;
  signal?: AbortSignal;
}

export interface Assembler {
  /** Pure: the same case gives the same request, byte for byte, as in the workbench. */
  plan(input: CaseInput): Plan;
  /** The `NAME@VERSION` that the prompt's release file gives this request. The file is read on each call. */
  released(name: string, requestId: string): Promise<string>;
  /** Runs the helper steps that the plan is waiting for, and returns the case with their answers in it. */
  assist(input: CaseInput, endpoint: HelperEndpoint): Promise<CaseFields>;
  citations(answer: string, plan: Plan): Citation[];
}

export interface AssemblerOptions {
  /** The prompts folder, which is read once. Default: as on the command line. */
  prompts?: string;
  /** Models that are not built in, each a Hub id or a folder. A case's `model` then names one of them. */
  models?: string[];
}
