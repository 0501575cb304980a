import type { ReactNode } from 'react';
import * as z from 'zod';
import { parseWith, tokenCount } from '@/lib/case/fields';
import { TextField } from '../ui/fields';

const windowSchema = tokenCount.pipe(z.number().min(1));

interface WindowFieldProps {
  label: string;
  placeholder: string;
  value?: number;
  onChange(tokens: number | undefined): void;
}

export function WindowField({ value, onChange, ...look }: WindowFieldProps): ReactNode {
  return (
    <TextField
      {...look}
      value={String(value ?? '')}
      onChange={(text) => onChange(text.trim() ? parseWith(windowSchema, text) : undefined)}
    />
  );
}
