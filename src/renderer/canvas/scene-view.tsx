import { useEffectEvent, useLayoutEffect, useRef, type ComponentProps, type ReactNode } from 'react'
import type { Shape, Size } from '../../core/scene/shapes'
import { SceneCanvas } from './scene-canvas'

interface SceneViewProps extends ComponentProps<'canvas'> {
  scene: (size: Size) => Shape[]
}

/** A canvas that is painted again in the frame after `scene` changes. CSS must give it its size. */
export function SceneView({ scene, ...canvasProps }: SceneViewProps): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null)
  const painter = useRef<SceneCanvas>(null)
  const latestScene = useEffectEvent(scene)
  useLayoutEffect(() => {
    if (!canvas.current) return
    const created = new SceneCanvas(canvas.current, (size) => latestScene(size))
    painter.current = created
    return () => created.dispose()
  }, [])
  useLayoutEffect(() => painter.current?.invalidate(), [scene])
  return <canvas ref={canvas} {...canvasProps} />
}
