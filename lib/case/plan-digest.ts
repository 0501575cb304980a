// Hashing a long request takes a third of its planning, and few of the plans made while typing are ever run.
import { digestOf } from './digest';
import type { Plan } from './plan';

type Digested = Pick<Plan, 'request' | 'digest'>;

const FIELD = { enumerable: true, configurable: true };

/** Gives a plan its digest, which is taken when it is first read or copied. */
export function withDigest<Own extends Digested>(plan: Own): Own {
  const { request } = plan;
  if (request === undefined || plan.digest !== undefined) return plan;
  const get = (): string => {
    const value = digestOf(request);
    Reflect.defineProperty(plan, 'digest', { ...FIELD, value, writable: true });
    return value;
  };
  return Object.defineProperty(plan, 'digest', { ...FIELD, get });
}

/** A copy that has the digest only if it has been taken. */
export function withoutHashing<Own extends Digested>(plan: Own): Own {
  const fields = Object.entries(Object.getOwnPropertyDescriptors(plan));
  return Object.fromEntries(fields.map(([name, { value }]) => [name, value])) as Own;
}

let matched: Digested | undefined;

/** Once a digest's request is known, comparing with that is enough. */
export function hasDigest(plan: Digested, digest: string | undefined): boolean {
  if (matched && matched.digest === digest) return matched.request === plan.request;
  if (digest === undefined || plan.digest !== digest) return false;
  matched = { digest, request: plan.request };
  return true;
}
