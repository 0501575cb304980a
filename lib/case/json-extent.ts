import { InputError, placeAt } from './input-error';
import { LIMITS } from './limits';
import { closingQuote } from './quotes';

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
