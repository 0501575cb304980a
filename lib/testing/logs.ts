// One call, as each format that we read would hold it.
const MODEL = 'Qwen/Qwen3-8B';
export const SECRET = 'sk-not-a-real-key-0123456789';
const SYSTEM = 'Answer from the handbook.';
const QUESTION = `"연차"는 며칠인가요? It's urgent.\nThanks.`;
export const ANSWER = '연차는 15일입니다.';
export const PASSAGE = '연차는 해마다 15일이다.';
const messages = [
  { role: 'system', content: SYSTEM },
  { role: 'user', content: QUESTION },
];
export const REQUEST = { model: MODEL, messages };
export const USAGE = { input: 32, output: 9 };
const usage = { prompt_tokens: USAGE.input, completion_tokens: USAGE.output };
const assistant = { role: 'assistant', content: ANSWER };
const response = { choices: [{ message: assistant, finish_reason: 'stop' }], usage };
const chatMl = `${messages.map(({ role, content }) => `<|im_start|>${role}\n${content}<|im_end|>\n`).join('')}<|im_start|>assistant\n`;
const constructed = (name, content) => ({
  lc: 1,
  type: 'constructor',
  id: ['langchain', 'schema', 'messages', name],
  kwargs: { content },
});
const langChain = [constructed('SystemMessage', SYSTEM), constructed('HumanMessage', QUESTION)];
const inParts = (list) =>
  JSON.stringify(list.map(({ role, content }) => ({ role, parts: [{ type: 'text', content }] })));
const otlp = (attributes) =>
  Object.entries(attributes).map(([key, value]) => ({
    key,
    value: typeof value === 'number' ? { intValue: String(value) } : { stringValue: value },
  }));
const flat = (prefix, list) =>
  Object.fromEntries(
    list.flatMap((item, index) => Object.entries(item).map(([key, value]) => [prefix(index, key), value])),
  );
const tokenCounts = { input_tokens: USAGE.input, output_tokens: USAGE.output };

/** By format: the log, as text or as a JSON value, and what it holds beyond the prompt. */
export const LOGS = {
  'an OpenAI request': [{ ...REQUEST, api_key: SECRET }, ''],
  'a request with its response': [
    { request: REQUEST, response, headers: { authorization: `Bearer ${SECRET}` } },
    'reply usage',
  ],
  'a list of messages': [messages, ''],
  'a curl command': [
    `curl http://localhost:8000/v1/chat/completions \\\n  -H "Authorization: Bearer ${SECRET}" \\\n  -d '${JSON.stringify(REQUEST).replaceAll("'", `'\\''`)}'`,
    '',
  ],
  ChatML: [chatMl, ''],
  'LangChain messages': [langChain, ''],
  'Anthropic Messages': [
    {
      request: { model: MODEL, max_tokens: 99, system: [{ type: 'text', text: SYSTEM }], messages: messages.slice(1) },
      response: {
        type: 'message',
        role: 'assistant',
        content: [{ type: 'text', text: ANSWER }],
        stop_reason: 'end_turn',
        usage: tokenCounts,
      },
    },
    'reply usage',
  ],
  'OpenAI Responses': [
    {
      request: { model: MODEL, instructions: SYSTEM, input: QUESTION },
      response: {
        object: 'response',
        status: 'completed',
        output: [{ type: 'message', role: 'assistant', content: [{ type: 'output_text', text: ANSWER }] }],
        usage: tokenCounts,
      },
    },
    'reply usage',
  ],
  Langfuse: [
    {
      trace: { id: 't' },
      observations: [
        {
          traceId: 't',
          type: 'GENERATION',
          startTime: '2026-05-01T09:00:02Z',
          model: MODEL,
          input: JSON.stringify(messages),
          output: assistant,
          usageDetails: USAGE,
        },
        { traceId: 't', type: 'RETRIEVER', startTime: '2026-05-01T09:00:01Z', output: [{ page_content: PASSAGE }] },
      ],
    },
    'reply usage retrieved',
  ],
  'OpenTelemetry GenAI': [
    {
      resourceSpans: [
        {
          scopeSpans: [
            {
              spans: [
                {
                  traceId: 't',
                  attributes: otlp({
                    'gen_ai.operation.name': 'chat',
                    'gen_ai.request.model': MODEL,
                    'gen_ai.input.messages': inParts(messages),
                    'gen_ai.output.messages': inParts([assistant]),
                    'gen_ai.usage.input_tokens': USAGE.input,
                    'gen_ai.usage.output_tokens': USAGE.output,
                  }),
                },
              ],
            },
          ],
        },
      ],
    },
    'reply usage',
  ],
  'OpenTelemetry GenAI, older': [
    {
      attributes: {
        'gen_ai.request.model': MODEL,
        ...flat((index, key) => `gen_ai.prompt.${index}.${key}`, messages),
        ...flat((index, key) => `gen_ai.completion.${index}.${key}`, [assistant]),
        'gen_ai.usage.prompt_tokens': USAGE.input,
        'gen_ai.usage.completion_tokens': USAGE.output,
      },
    },
    'reply usage',
  ],
  OpenInference: [
    [
      {
        context: { trace_id: 't' },
        attributes: { 'openinference.span.kind': 'RETRIEVER', 'retrieval.documents.0.document.content': PASSAGE },
      },
      {
        context: { trace_id: 't' },
        attributes: {
          'openinference.span.kind': 'LLM',
          'llm.model_name': MODEL,
          'llm.invocation_parameters': JSON.stringify({ api_key: SECRET }),
          ...flat((index, key) => `llm.input_messages.${index}.message.${key}`, messages),
          ...flat((index, key) => `llm.output_messages.${index}.message.${key}`, [assistant]),
          'llm.token_count.prompt': USAGE.input,
          'llm.token_count.completion': USAGE.output,
        },
      },
    ],
    'reply usage retrieved',
  ],
  LangSmith: [
    {
      run_type: 'chain',
      child_runs: [
        { run_type: 'retriever', trace_id: 't', outputs: { documents: [{ page_content: PASSAGE }] } },
        {
          run_type: 'llm',
          trace_id: 't',
          inputs: { messages: [langChain] },
          outputs: {
            generations: [[{ text: ANSWER, message: constructed('AIMessage', ANSWER) }]],
            llm_output: { token_usage: usage },
          },
          extra: { invocation_params: { model: MODEL, openai_api_key: SECRET } },
        },
      ],
    },
    'reply usage retrieved',
  ],
  LiteLLM: [
    {
      call_type: 'acompletion',
      model: MODEL,
      messages,
      response,
      api_key: SECRET,
      model_parameters: { api_key: SECRET },
    },
    'reply usage',
  ],
};
