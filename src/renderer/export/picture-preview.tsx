import { useCallback, type ReactNode } from 'react'
import type { PreviewedFile } from '../../core/model'

/** In an `<img>`, as an issue shows it. */
export function PicturePreview({
  file: { name, content },
  fits,
}: {
  file: PreviewedFile
  fits: boolean
}): ReactNode {
  const show = useCallback(
    (image: HTMLImageElement) => {
      const blob =
        typeof content === 'string'
          ? new Blob([content], { type: 'image/svg+xml' })
          : new Blob([content.slice()], { type: 'image/png' })
      const url = URL.createObjectURL(blob)
      image.src = url
      return () => URL.revokeObjectURL(url)
    },
    [content],
  )
  return (
    <div
      className="export-picture"
      data-fits={fits}
      role="region"
      aria-label={`Picture of ${name}`}
      tabIndex={0}
    >
      <img ref={show} alt={`Preview of ${name}`} />
    </div>
  )
}
