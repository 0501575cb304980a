import { english as t } from '../wording/catalogue';
import type { LoadListener } from './disk-models';
import { printWarning } from './output';

const CLEAR_LINE = '\r\x1b[K';

/** On standard error: one line, and on a terminal a running count under it. */
export function downloadReporter(model: string): LoadListener & { end(): void } {
  const { stderr } = process;
  let hasStarted = false;
  const end = (): void => void (hasStarted && stderr.isTTY && stderr.write(CLEAR_LINE));
  return {
    end,
    onProgress({ file, bytes, size = 0 }) {
      if (!hasStarted) stderr.write(`${t('models.downloading', { model })}\n`);
      hasStarted = true;
      if (stderr.isTTY) stderr.write(CLEAR_LINE + t('models.progress', { file, done: bytes / 1e6, size: size / 1e6 }));
    },
    onNotKept: (folder) => (end(), printWarning(t('models.notCached', { folder }), {})),
  };
}
