import { BLOCK_LAYERS, CAP_OF_LAYER, isSent, type BlockLayer, type Plan } from '../case/plan';
import { shareOf, type Policies } from '../case/policies';
import type { Candidate } from './candidate';
import { pack, type Limits, type Packed } from './pack';
import type { Packer } from './packer';

/**
 * Packs under the prompt's allocation. A dynamic one first packs each layer within its minimum, to learn how much of
 * that it can really use. Only so much is held for it; the rest flows to the layers that go before it.
 */
export function allocate(candidates: Candidate[], limits: Limits, policies: Policies, packer: Packer): Packed {
  const minimumOf = (layer: BlockLayer): number => shareOf(policies, layer).min;
  if (policies.allocation === 'fixed' || !BLOCK_LAYERS.some(minimumOf)) return pack(candidates, limits, packer);

  const optionalCaps: Plan['caps'] = {};
  for (const layer of BLOCK_LAYERS) {
    const cap = CAP_OF_LAYER[layer];
    optionalCaps[cap] = Math.min(minimumOf(layer), limits.caps[cap] ?? Infinity);
  }
  const held: Limits['held'] = {};
  for (const decision of pack(candidates, { ...limits, optionalCaps }, packer).decisions) {
    const layer = decision.layer as BlockLayer;
    if (isSent(decision) && !decision.required) held[layer] = (held[layer] ?? 0) + decision.checks.at(-1)!.needed;
  }
  return pack(candidates, { ...limits, held }, packer);
}
