// One case under two variants, and the drafts behind them.
import { proxy, type ProxyMarked } from 'comlink';
import { tokenizerFor } from '../assembly/counter';
import { planCase, type Planned } from '../assembly/engine';
import { referenceOf } from '../assembly/prompts';
import type { Case } from '../case/case';
import { PROMPT_LAYERS, type Prompt, type PromptLayer } from '../case/prompt';
import { compareUnder, type Compared } from '../comparison/compare';
import { versionText } from '../comparison/next-version';
import type { Pair } from '../comparison/sides';
import { assembled, basePromptOf, asServed, type Variant } from '../comparison/variant';
import { layerDiffs, type LayerDiff } from '../comparison/word-diff';
import type { Desk, Outcome } from './desk';
import type { GoldenService } from './golden-service';

export interface DraftView {
  /** Without the user's changes. */
  base: Prompt;
  reference?: string;
  /** Of each layer as it is written, before its variables are filled in. */
  tokens: Record<PromptLayer, number>;
}

export interface SideBySide extends Compared {
  diffs: LayerDiff[];
}

export class VersionService {
  constructor(private readonly desk: Desk) {}

  draftView(subject: Case, draft: Variant): Promise<Outcome<DraftView>> {
    return this.desk.attempt((engine) => {
      const own = assembled(subject, engine);
      const { prompt: base, reference } = engine.prompts.resolve(basePromptOf(own.prompt, draft, engine));
      const tokenizer = tokenizerFor(draft.model ?? own.model, engine);
      const counts = PROMPT_LAYERS.map((layer) => [
        layer,
        tokenizer.count(draft.layers?.[layer] ?? base.layers[layer] ?? ''),
      ]);
      return { base, reference, tokens: Object.fromEntries(counts) };
    });
  }

  draftFile(subject: Case, draft: Variant, about: Parameters<typeof versionText>[2]): Promise<Outcome<string>> {
    return this.desk.attempt((engine) => {
      const { prompt, reference } = engine.prompts.resolve(
        basePromptOf(assembled(subject, engine).prompt, draft, engine),
      );
      const text = engine.prompts.files.find((file) => referenceOf(file) === reference)?.text;
      return versionText({ text, prompt }, draft.layers ?? {}, about);
    });
  }

  compare(subjects: Pair<Case>, variants: Pair<Variant>): Promise<Outcome<SideBySide>> {
    return this.desk.attempt((engine) => {
      const compared = compareUnder(subjects, variants, engine, this.desk.finder);
      return { ...compared, diffs: layerDiffs(compared) };
    });
  }

  /** The plan under the name by which the server knows the model. */
  asServed(subject: Case, name: string | undefined): Promise<Outcome<Pick<Planned, 'plan' | 'prompt'>>> {
    return this.desk.attempt((engine) => {
      const { plan, prompt } = planCase(asServed(subject, planCase(subject, engine).plan, name), engine);
      return { plan, prompt };
    });
  }

  /** Loaded when first asked for, so that the first count does not wait for it. */
  async goldenSets(): Promise<GoldenService & ProxyMarked> {
    const { GoldenService } = await import('./golden-service');
    return proxy(new GoldenService(this.desk));
  }
}
