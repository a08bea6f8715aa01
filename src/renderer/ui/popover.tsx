import './popover.css'
import { useId, type ReactNode } from 'react'
import { Button, type ButtonProps } from './button'

interface PopoverProps extends ButtonProps {
  /** What the button shows. */
  trigger: ReactNode
  /** The panel's name, for screen readers. */
  label: string
}

/** A button and the panel that it opens. Escape or a click outside closes the panel. */
export function Popover({ trigger, label, children, ...button }: PopoverProps): ReactNode {
  const id = useId()
  return (
    <>
      <Button popoverTarget={id} {...button}>
        {trigger}
      </Button>
      <div id={id} popover="auto" className="popover floating" role="dialog" aria-label={label} tabIndex={0}>
        {children}
      </div>
    </>
  )
}
