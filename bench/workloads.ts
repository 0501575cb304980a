// Inputs of any size for S8, from real passages and requests. Past the corpus's end, its words come in another order.
import Papa from 'papaparse';
import { paragraphsOf, toolRequests } from './corpus';

const MODEL = 'Qwen/Qwen3-4B-Instruct-2507';
const PROMPT = { layers: { persona: 'Answer from the evidence.' } };

export class Workloads {
  private readonly paragraphs;
  private readonly requests;

  constructor(shared: string) {
    this.paragraphs = paragraphsOf(shared, 'KorQuAD_v1.0_dev.json').filter(({ qas }) => qas.length > 0);
    this.requests = toolRequests(shared).map((line) => JSON.parse(line));
  }

  private passage(index: number): string {
    const words = this.paragraphs[index % this.paragraphs.length]!.context.split(' ');
    const turn = Math.floor(index / this.paragraphs.length) % words.length;
    return [...words.slice(turn), ...words.slice(0, turn)].join(' ');
  }

  private asked(index: number): { question: string; answer: string } {
    const { qas } = this.paragraphs[index % this.paragraphs.length]!;
    const { question, answers } = qas[Math.floor(index / this.paragraphs.length) % qas.length]!;
    return { question, answer: answers[0]!.text };
  }

  /** JSON Lines of tool-use requests, each with its reply. */
  log(calls: number): string {
    return Array.from({ length: calls }, (_, index) => {
      const { question, answer } = this.asked(index);
      const request = this.requests[index % this.requests.length];
      return JSON.stringify({
        request: { ...request, messages: [...request.messages, { role: 'user', content: `${question} (${index})` }] },
        response: { choices: [{ message: { role: 'assistant', content: answer }, finish_reason: 'stop' }] },
      });
    }).join('\n');
  }

  /** A case in which everything fits, unless `fields` says otherwise. */
  evidence(count: number, fields: object = {}): string {
    const blocks = Array.from({ length: count }, (_, index) => ({
      id: `p${index}`,
      kind: 'document',
      text: this.passage(index),
    }));
    return JSON.stringify({
      model: MODEL,
      window: 4_000_000,
      prompt: PROMPT,
      question: this.asked(0).question,
      blocks,
      ...fields,
    });
  }

  /** Half of it fits, and the fact is in the half that does not. */
  lostFact(count: number): string {
    return this.evidence(count, {
      window: 200 * count,
      expect: { facts: [this.asked(count - 1).answer, '없는 사실'] },
    });
  }

  compression(count: number): string {
    return this.evidence(count, { window: 250 * count, policies: { overflow: ['extract'] } });
  }

  private turns(count: number): { role: string; content: string }[][] {
    return Array.from({ length: count }, (_, index) => [
      { role: 'user', content: this.asked(index).question },
      { role: 'assistant', content: this.passage(index).slice(0, 300) },
    ]);
  }

  history(count: number, fields: object = {}): string {
    const blocks = this.turns(count).map((messages, index) => ({ id: `t${index}`, kind: 'history', messages }));
    return this.evidence(0, { blocks, ...fields });
  }

  /** The same as a request that was sent. */
  chat(count: number): string {
    const messages = [...this.turns(count).flat(), { role: 'user', content: this.asked(0).question }];
    return JSON.stringify({ request: JSON.stringify({ model: MODEL, messages }) });
  }

  tools(count: number, fields: object = {}): string {
    const known = this.requests.flatMap(({ tools }) => tools.map((tool: { function: object }) => tool.function));
    const blocks = Array.from({ length: count }, (_, index) => {
      const name = `${known[index % known.length].name}_${index}`;
      return { id: name, kind: 'tool', definition: { ...known[index % known.length], name } };
    });
    return JSON.stringify({
      model: MODEL,
      prompt: PROMPT,
      policies: { tool_selection: 'lexical' },
      question: 'Find the area of a triangle.',
      blocks,
      ...fields,
    });
  }

  sheet(rows: number): string {
    return Papa.unparse(
      Array.from({ length: rows }, (_, index) => ({ ...this.asked(index), evidence: this.passage(index) })),
    );
  }

  /** A reply, two characters to an event. */
  words(count: number): string[] {
    return Array.from({ length: Math.ceil(count / 40) }, (_, index) => `${this.passage(index)}\n\n`)
      .flatMap((text) => text.match(/[^]{1,2}/gu)!)
      .slice(0, count);
  }
}

/** One feature at some size and at ten times that. */
export interface Scaled {
  work: string;
  size: number;
  ms: [number, number];
  /** A process's peak. */
  megabytes?: [number, number];
  /** On a page's main thread, at the larger size. 0 when none took 50 ms. */
  longestTaskMs?: number;
}
