import './button.css'
import { clsx } from 'clsx'
import type { LucideIcon } from 'lucide-react'
import type { ComponentProps, ReactNode } from 'react'

export interface ButtonProps extends ComponentProps<'button'> {
  variant?: 'plain' | 'primary' | 'quiet'
  icon?: LucideIcon
}

/** With `aria-pressed`, it is a toggle. */
export function Button({
  variant = 'plain',
  icon: Icon,
  className,
  children,
  ...rest
}: ButtonProps): ReactNode {
  return (
    <button type="button" className={clsx('button', `button-${variant}`, className)} {...rest}>
      {Icon && <Icon aria-hidden />}
      {children}
    </button>
  )
}

interface IconButtonProps extends ButtonProps {
  icon: LucideIcon
  label: string
}

export function IconButton({ label, className, ...rest }: IconButtonProps): ReactNode {
  return (
    <Button
      variant="quiet"
      aria-label={label}
      title={label}
      className={clsx('button-icon', className)}
      {...rest}
    />
  )
}

/** Leads somewhere else in the window. */
export function LinkButton({ className, ...rest }: ComponentProps<'button'>): ReactNode {
  return <button type="button" className={clsx('link-button', className)} {...rest} />
}
