import type { AssembledCase } from '../case/case';
import type { Notice } from '../case/plan';
import type { Computed, Prompt } from '../case/prompt';

export const SLOTS = ['rag_context', 'tool_definitions'] as const;
export type Slot = (typeof SLOTS)[number];

export const isSlot = (name: string | undefined): name is Slot => SLOTS.some((slot) => slot === name);

export const ENGINE_NAMES = new Set<string>([...SLOTS, 'question', 'current_datetime']);
const WEEKDAYS = ['Sunday', 'Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday'];

/** Dates are read off `now` as it is written, so they are those of its own time zone. */
function compute(what: Computed, { now, asker }: AssembledCase): string | undefined {
  if (what === 'user' || what === 'org') return asker?.[what];
  if (!now) return undefined;
  const date = now.slice(0, 10);
  return {
    date,
    year: now.slice(0, 4),
    time: now.slice(11, 16) || '00:00',
    weekday: WEEKDAYS[new Date(date).getUTCDay()],
  }[what];
}

/** The values of a prompt's placeholders: the engine's, then the case's, then the prompt's partials. */
export class Variables {
  private readonly given: Map<string, string>;
  private readonly partials: Map<string, string | { computed: Computed }>;
  private readonly used = new Set<string>();

  constructor(
    private readonly subject: AssembledCase,
    prompt: Prompt,
  ) {
    this.given = new Map(Object.entries(subject.variables ?? {}));
    this.partials = new Map(Object.entries(prompt.partials ?? {}));
  }

  valueOf(name: string): string | undefined {
    this.used.add(name);
    if (name === 'question') return this.subject.question;
    if (name === 'current_datetime') return this.subject.now;
    const value = this.given.get(name) ?? this.partials.get(name);
    return typeof value === 'object' ? compute(value.computed, this.subject) : value;
  }

  /** Whether a name that has no value would have one if the case had a `now`. */
  needsNow(name: string): boolean {
    const partial = this.partials.get(name);
    return name === 'current_datetime' || (typeof partial === 'object' && !['user', 'org'].includes(partial.computed));
  }

  /** To be asked once the templates are filled. */
  notices(): Notice[] {
    return [...new Set([...this.given.keys(), ...this.partials.keys()])].flatMap((name): Notice[] => {
      const isBoundTwice = this.given.has(name) && this.partials.has(name);
      const code = ENGINE_NAMES.has(name)
        ? 'variable_set_by_engine'
        : !this.used.has(name)
          ? 'unused_variable'
          : isBoundTwice
            ? 'bound_twice'
            : undefined;
      return code ? [{ code, severity: 'warning', params: { name } }] : [];
    });
  }
}
