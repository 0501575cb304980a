// A schema that reads leniently cannot say by itself what may be written. These forms say it, for the JSON Schemas.
import type { z } from 'zod';

export const WRITTEN_FORMS = new WeakMap<object, z.ZodType>();

export function writtenAs<Schema extends z.ZodType>(form: z.ZodType, schema: Schema): Schema {
  WRITTEN_FORMS.set(schema, form);
  return schema;
}
