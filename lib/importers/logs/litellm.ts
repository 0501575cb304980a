// LiteLLM's standard logging payload, and a row of its spend log. Their ids of users and keys are not taken over.
import { wordOf } from '../../case/fields';
import type { Importer } from './call';
import { errorOf, outcomeOf, usageOf } from './outcome';
import { payloadOf, settingsOf, withTools } from './payload';
import { nodeOf, numberOf, textOf } from './values';

export const importLiteLlm: Importer = (value) => {
  const row = nodeOf(value);
  if (!('call_type' in row || 'custom_llm_provider' in row || ('spend' in row && 'request_id' in row)))
    return undefined;
  if (/embedding|image|speech|transcription|rerank|moderation/.test(wordOf(row.call_type))) return [];
  const proxied = nodeOf(row.proxy_server_request);
  const [logged, sent] = [payloadOf(row.messages), payloadOf(proxied.body ?? proxied)];
  const parameters = nodeOf(row.model_parameters);
  const payload = [sent.tools, parameters.tools].reduce(withTools, logged.messages.length > 0 ? logged : sent);
  const { user: _user, ...settings } = { ...sent.settings, ...settingsOf(parameters) };
  const isRedacted = payload.messages.some(({ content }) => content === 'redacted-by-litellm');
  const isCut = payload.messages.some(({ content }) => content.includes('litellm_truncated'));
  const outcome = isRedacted ? {} : outcomeOf(row.response);
  const seconds = typeof row.startTime === 'number' ? row.startTime : undefined;
  return [
    {
      source: 'LiteLLM',
      isTrace: true,
      at: textOf(row.startTime, seconds && new Date(1000 * seconds).toJSON()),
      request: {
        ...payload,
        messages: isRedacted ? [] : payload.messages,
        gaps: isCut ? [...payload.gaps, 'cut_short'] : payload.gaps,
        settings: { ...settings, model: textOf(row.model, settings.model) },
      },
      reply: outcome.reply,
      usage: outcome.usage ?? usageOf(row),
      error: textOf(row.error_str) ?? errorOf(row.error_information ?? nodeOf(row.metadata).error_information),
      window: numberOf(nodeOf(nodeOf(row.model_map_information).model_map_value).max_input_tokens),
    },
  ];
};
