import { useEffect, useState } from 'react'
import type { LayoutJob, LayoutReply } from './layout-worker'
import LayoutWorker from './layout-worker?worker'

/** Kept between jobs, as starting Graphviz takes longer than most layouts. */
let idleWorker: Worker | null = null

/** Gives back the way to cancel. A layout cannot be interrupted, so that ends its thread. */
function layOut(job: LayoutJob, onReply: (reply: LayoutReply) => void): () => void {
  const worker = idleWorker ?? new LayoutWorker()
  let isBusy = true
  idleWorker = null
  worker.onmessage = ({ data }: MessageEvent<LayoutReply>) => {
    isBusy = false
    idleWorker = worker
    onReply(data)
  }
  worker.onerror = () => onReply({ problem: 'The layout engine did not start.' })
  worker.postMessage(job)
  return () => isBusy && worker.terminate()
}

export type LaidOut = LayoutJob & LayoutReply

/** The last finished layout, with the job that it answers. It stays until the next is ready. */
export function useDrawing({ graph, options }: LayoutJob): LaidOut | null {
  const [laidOut, setLaidOut] = useState<LaidOut | null>(null)
  // One job at a time: a growing log would otherwise cancel each layout before it ends.
  const [job, setJob] = useState({ graph, options })
  const isAnswered = laidOut?.graph === job.graph && laidOut.options === job.options
  if (isAnswered && (job.graph !== graph || job.options !== options)) setJob({ graph, options })
  useEffect(() => layOut(job, (reply) => setLaidOut({ ...job, ...reply })), [job])
  return laidOut
}
