import { InputError } from '../case/input-error';
import { LIMITS } from '../case/limits';
import { MODEL_FILES, type ModelFile, type ModelFiles } from '../case/model-files';

/** A file's size, where a proxy that compresses cannot remove it. */
export const SIZE_HEADER = 'x-file-size';

export interface Progress {
  file: ModelFile;
  bytes: number;
  /** Absent when the Hub does not say. */
  size?: number;
}

export function checkSize(file: ModelFile, bytes: number): void {
  if (bytes > LIMITS.modelFileBytes)
    throw new InputError('model_file_too_large', { file, megabytes: LIMITS.modelFileBytes / 2 ** 20 });
}

async function textOf(file: ModelFile, response: Response, onProgress: (progress: Progress) => void): Promise<string> {
  const size = Number(response.headers.get(SIZE_HEADER)) || undefined;
  const reader = response.body!.getReader();
  const decoder = new TextDecoder();
  const brokeOff = (): never => {
    throw new InputError('download_broke', { file });
  };
  let [text, bytes] = ['', 0];
  try {
    for (;;) {
      checkSize(file, Math.max(bytes, size ?? 0));
      onProgress({ file, bytes, size });
      const { value } = await reader.read().catch(brokeOff);
      if (!value) return bytes < (size ?? 0) ? brokeOff() : text + decoder.decode();
      bytes += value.length;
      text += decoder.decode(value, { stream: true });
    }
  } finally {
    await reader.cancel().catch(() => undefined);
  }
}

/** `get` answers 204 for a file that the model does not have. */
export async function downloadModel(
  get: (file: ModelFile) => Promise<Response>,
  onProgress: (progress: Progress) => void = () => undefined,
): Promise<ModelFiles> {
  const files: ModelFiles = {};
  for (const file of MODEL_FILES) {
    const response = await get(file);
    if (response.status !== 204) files[file] = await textOf(file, response, onProgress);
  }
  return files;
}
