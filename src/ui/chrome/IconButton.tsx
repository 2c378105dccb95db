import type { LucideIcon } from 'lucide-react';
import { type ComponentProps, type ReactNode, useMemo } from 'react';

export interface IconButtonProps extends ComponentProps<'button'> {
  readonly label: string;
  readonly icon: LucideIcon;
}

/** A disabled one keeps the focus, as when Next has reached the last step. */
export function IconButton({ label, icon: Icon, disabled, onClick, ...rest }: IconButtonProps): ReactNode {
  // Building an icon takes longer than the rest of a figure's caption.
  const icon = useMemo(() => <Icon aria-hidden="true" />, [Icon]);
  return (
    <button
      type="button"
      className="icon-button"
      aria-label={label}
      title={label}
      aria-disabled={disabled || undefined}
      onClick={disabled ? undefined : onClick}
      {...rest}
    >
      {icon}
    </button>
  );
}
