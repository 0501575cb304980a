import { X } from 'lucide-react';
import { Dialog as RadixDialog, Popover as RadixPopover } from 'radix-ui';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { IconButton } from './button';

export const FLOATING = 'z-40 rounded-xl border border-strong-line bg-panel shadow-xl';
export const INPUT = 'h-8 min-w-0 rounded-md border border-strong-line bg-panel px-2 placeholder:text-muted';

interface DialogProps {
  title: string;
  description: string;
  /** Without it, the dialog cannot be dismissed. */
  onClose?(): void;
  wide?: boolean;
  children: ReactNode;
}

export function Dialog({ title, description, onClose, wide, children }: DialogProps): ReactNode {
  const t = useTranslations();
  return (
    <RadixDialog.Root open onOpenChange={() => onClose?.()}>
      <RadixDialog.Portal>
        <RadixDialog.Overlay className="fixed inset-0 z-40 bg-black/40" />
        <RadixDialog.Content
          className={`${FLOATING} fixed top-[12vh] left-1/2 flex max-h-[80vh] ${wide ? 'w-[min(920px,92vw)]' : 'w-[min(680px,92vw)]'} -translate-x-1/2 flex-col gap-3 overflow-y-auto p-5`}
        >
          <div>
            <RadixDialog.Title className="text-base font-semibold">{title}</RadixDialog.Title>
            <RadixDialog.Description className="pr-6 text-muted">{description}</RadixDialog.Description>
          </div>
          {children}
          {onClose && (
            <div className="absolute top-4 right-4">
              <IconButton label={t('close')} onClick={onClose}>
                <X />
              </IconButton>
            </div>
          )}
        </RadixDialog.Content>
      </RadixDialog.Portal>
    </RadixDialog.Root>
  );
}

interface PopoverProps {
  label: string;
  trigger: ReactNode;
  align?: 'start' | 'end';
  gapPx?: number;
  wide?: boolean;
  children: ReactNode;
}

export function Popover({ label, trigger, align = 'end', gapPx = 6, wide, children }: PopoverProps): ReactNode {
  return (
    <RadixPopover.Root>
      <RadixPopover.Trigger asChild>{trigger}</RadixPopover.Trigger>
      <RadixPopover.Portal>
        <RadixPopover.Content
          aria-label={label}
          align={align}
          sideOffset={gapPx}
          collisionPadding={8}
          className={`${FLOATING} flex max-h-[min(76vh,var(--radix-popover-content-available-height))] ${wide ? 'w-[460px]' : 'w-[380px]'} flex-col gap-2 overflow-y-auto p-3`}
        >
          {children}
        </RadixPopover.Content>
      </RadixPopover.Portal>
    </RadixPopover.Root>
  );
}

export const PopoverClose = RadixPopover.Close;
