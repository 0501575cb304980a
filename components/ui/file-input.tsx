import { useRef, type ComponentProps, type ReactNode } from 'react';
import { Button } from './button';

interface FileInputProps extends Pick<ComponentProps<'input'>, 'ref' | 'multiple' | 'accept'> {
  onFiles(files: File[]): void;
}

/** Unseen, and emptied after each choice, so that the same file can be chosen again. */
export function FileInput({ onFiles, ...input }: FileInputProps): ReactNode {
  return (
    <input
      {...input}
      type="file"
      hidden
      onChange={({ target }) => {
        if (target.files?.length) onFiles([...target.files]);
        target.value = '';
      }}
    />
  );
}

export function FileButton({
  onFiles,
  multiple,
  accept,
  ...button
}: Omit<FileInputProps, 'ref'> & ComponentProps<typeof Button>): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button {...button} onClick={() => input.current!.click()} />
      <FileInput ref={input} multiple={multiple} accept={accept} onFiles={onFiles} />
    </>
  );
}

export const named = (file: File): { blob: Blob; name: string } => ({ blob: file, name: file.name });
