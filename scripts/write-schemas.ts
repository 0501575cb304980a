// `npm run schemas`
import { mkdirSync, writeFileSync } from 'node:fs';
import { jsonSchemas, SCHEMA_FOLDER } from './json-schemas';

mkdirSync(SCHEMA_FOLDER, { recursive: true });
for (const [file, schema] of Object.entries(jsonSchemas()))
  writeFileSync(`${SCHEMA_FOLDER}/${file}`, `${JSON.stringify(schema, null, 2)}\n`);
