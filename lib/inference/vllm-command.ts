import { modelOf, THINK_TAGS } from '../case/models';
import type { Plan } from '../case/plan';

const NATIVE_WINDOW = 32_768;
const TOOL_PARSERS = { json: 'hermes', xml: 'qwen3_coder' };

const shellWord = (word: string): string => (/^[\w./@:-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`);

/** The command that starts a server for a plan. */
export function vllmCommand(plan: Plan): string {
  const { model: id, window, layers } = plan;
  const model = modelOf(plan);
  const usesThinkTags = model.template !== 'instruct' && model.markers.think?.open === THINK_TAGS.open;
  const toolParser = model.toolCallStyle ? TOOL_PARSERS[model.toolCallStyle] : 'PARSER';
  const factor = Math.ceil(window / NATIVE_WINDOW);
  // Current vLLM does not multiply the length by the factor itself, and the override replaces Qwen's base frequency.
  const yarn = {
    max_position_embeddings: factor * NATIVE_WINDOW,
    rope_parameters: {
      rope_type: 'yarn',
      factor,
      original_max_position_embeddings: NATIVE_WINDOW,
      rope_theta: 1_000_000,
    },
  };
  return [
    `vllm serve ${shellWord(id)}`,
    `--max-model-len ${window}`,
    ...(window > model.window && model.yarnWindows.length > 0 ? [`--hf-overrides '${JSON.stringify(yarn)}'`] : []),
    ...(model.hasCustomTemplate ? ['--chat-template chat_template.jinja'] : []),
    ...(usesThinkTags ? ['--reasoning-parser qwen3'] : []),
    '--enable-prompt-tokens-details',
    ...(layers.tools > 0 ? ['--enable-auto-tool-choice', `--tool-call-parser ${toolParser}`] : []),
  ].join(' \\\n  ');
}
