import { readMetrics } from '../capacity/metrics';
import type { Reading } from '../capacity/reading';
import type { Endpoint } from './config';
import { metricsText, servedModels } from './upstream';

/** What an endpoint says of its cache. Its metrics know the model only by an alias, so the list of models is asked too. */
export async function serverReading(endpoint: Endpoint): Promise<Reading> {
  const [text, [served]] = await Promise.all([metricsText(endpoint), servedModels(endpoint).catch(() => [])]);
  const reading = readMetrics(text);
  return { ...reading, model: served?.root ?? served?.id ?? reading.model, window: served?.window };
}
