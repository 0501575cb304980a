import { createEngine } from '../lib/assembly/engine';
import { PromptLibrary } from '../lib/assembly/prompts';
import { renderImported } from '../lib/assembly/render-imported';
import { tokenizePrompt } from '../lib/chat/prompt-tokens';
import { fetchTokenizer } from '../lib/worker/fetch-tokenizer';
import type { Count } from './page';

export async function load(): Promise<Count> {
  const tokenizer = await fetchTokenizer(location.origin);
  const engine = createEngine(tokenizer, new PromptLibrary([]));
  return ({ request }) => tokenizePrompt(tokenizer, renderImported({ format: 1, request }, engine).text).ids.length;
}
