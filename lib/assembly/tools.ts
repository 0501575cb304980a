import { Extractor } from '../relevance/extract';
import { ResultWriter } from '../results/result-writer';
import type { Tokenizer } from '../tokenizer/tokenizer';
import { IncrementalMeter, type Meter } from './meter';
import { Neutraliser } from './neutraliser';

/** All that depends on one vocabulary. Each remembers its counts between plans. */
export interface Tools {
  tokenizer: Tokenizer;
  meter: Meter;
  neutraliser: Neutraliser;
  extractor: Extractor;
  results: ResultWriter;
}

export function toolsFor(tokenizer: Tokenizer): Tools {
  const neutraliser = new Neutraliser(tokenizer.markers);
  // A line break follows a result, and may merge with its end.
  const results = new ResultWriter((text) => tokenizer.count(`${neutraliser.clean(text, () => undefined)}\n`));
  return {
    tokenizer,
    neutraliser,
    results,
    meter: new IncrementalMeter(tokenizer),
    extractor: new Extractor(tokenizer),
  };
}
