// The JSON Schemas of the case and prompt files, made from the zod types that read them.
import * as z from 'zod';
import { blockSchema } from '../lib/case/block';
import { assembledSchema, importedSchema } from '../lib/case/case';
import { flag, number, text, tokenCount } from '../lib/case/fields';
import { policiesSchema } from '../lib/case/policies';
import { budgetSchema, promptSchema } from '../lib/case/prompt';
import { WRITTEN_FORMS } from '../lib/case/written-forms';

type JsonSchema = Record<string, unknown>;

export const SCHEMA_FOLDER = 'docs/schemas';

const NAMED = new Map<object, string>(
  Object.entries({
    text,
    number,
    tokenCount,
    flag,
    block: blockSchema,
    budget: budgetSchema,
    policies: policiesSchema,
    prompt: promptSchema,
  }).map(([name, schema]) => [schema, name]),
);

function jsonSchemaOf(title: string, root: z.ZodType): JsonSchema {
  const definitions: Record<string, JsonSchema> = {};
  const converted = (schema: z.core.$ZodType): JsonSchema => {
    const { $schema: _version, ...json } = z.toJSONSchema(WRITTEN_FORMS.get(schema) ?? schema, {
      // The draft that editors know best.
      target: 'draft-7',
      io: 'input',
      unrepresentable: 'any',
      override({ zodSchema, jsonSchema }) {
        const name = zodSchema === schema ? undefined : NAMED.get(zodSchema);
        if (!name && !WRITTEN_FORMS.has(zodSchema)) return;
        if (name) definitions[name] ??= converted(zodSchema);
        const written = name ? { $ref: `#/definitions/${name}` } : converted(zodSchema);
        for (const key of Object.keys(jsonSchema)) delete jsonSchema[key];
        Object.assign(jsonSchema, written);
      },
    });
    return json;
  };
  return { $schema: 'http://json-schema.org/draft-07/schema#', title, ...converted(root), definitions };
}

/** By file name. */
export function jsonSchemas(): Record<string, JsonSchema> {
  return {
    'case.schema.json': jsonSchemaOf('Context Inspector case', z.union([assembledSchema, importedSchema])),
    'prompt.schema.json': jsonSchemaOf('Context Inspector prompt', promptSchema),
  };
}
