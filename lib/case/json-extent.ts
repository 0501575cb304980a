import { InputError, placeAt } from './input-error';
import { LIMITS } from './limits';

function closingQuote(text: string, opening: number): number {
  for (let at = text.indexOf('"', opening + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let before = at - 1;
    while (text[before] === '\\') before--;
    if ((at - before) % 2 === 1) return at;
  }
  return text.length;
}

/** Refuses JSON that would overflow the stack or fill the memory, before any parser builds it. */
export function checkJsonExtent(text: string): void {
  let [depth, containers, commas] = [0, 0, 0];
  for (let at = 0; at < text.length; at++) {
    const sign = text[at];
    if (sign === '"') at = closingQuote(text, at);
    else if (sign === '}' || sign === ']') depth--;
    else if (sign === ',' && ++commas > LIMITS.jsonValues)
      throw new InputError('too_many_values', { limit: LIMITS.jsonValues });
    else if (sign === '{' || sign === '[') {
      if (++depth > LIMITS.nesting) throw new InputError('too_deep', { limit: LIMITS.nesting }, placeAt(text, at));
      if (++containers > LIMITS.values) throw new InputError('too_many_values', { limit: LIMITS.values });
    }
  }
}
