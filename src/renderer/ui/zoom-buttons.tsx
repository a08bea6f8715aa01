import { Scan, ZoomIn, ZoomOut } from 'lucide-react'
import type { ReactNode } from 'react'
import { IconButton } from './button'

interface ZoomButtonsProps {
  onZoomOut: () => void
  onZoomIn: () => void
  onFit: () => void
}

export function ZoomButtons({ onZoomOut, onZoomIn, onFit }: ZoomButtonsProps): ReactNode {
  return (
    <span className="zoom-buttons">
      <IconButton icon={ZoomOut} label="Zoom out (S)" onClick={onZoomOut} />
      <IconButton icon={ZoomIn} label="Zoom in (W)" onClick={onZoomIn} />
      <IconButton icon={Scan} label="Fit (0)" onClick={onFit} />
    </span>
  )
}
