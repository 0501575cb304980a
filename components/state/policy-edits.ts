import type { Path } from '@/lib/case/input-error';
import { parseWith } from '@/lib/case/fields';
import { withValue } from '@/lib/case/paths';
import { policiesSchema } from '@/lib/case/policies';
import { editAssembled } from './case-store';

/** Overrides one of the prompt's policies for this case. Throws an input error for a value that a file could not hold. */
export function setPolicy(path: Path, value: unknown, isTyped = false): void {
  editAssembled(
    (subject) => ({ ...subject, policies: parseWith(policiesSchema, withValue(subject.policies ?? {}, path, value)) }),
    isTyped ? `policy ${path.join()}` : undefined,
  );
}
