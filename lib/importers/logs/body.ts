import type { Payload } from './call';
import { writeJson } from './values';

/** The chat-completions body that says what a payload does. */
export function bodyOf({ messages, tools, settings: { model, tool_choice, ...settings } }: Payload): string {
  const hasTools = tools.length > 0;
  return writeJson({
    model: typeof model === 'string' ? model : undefined,
    messages,
    tools: hasTools ? tools : undefined,
    tool_choice: hasTools ? tool_choice : undefined,
    ...settings,
  });
}
