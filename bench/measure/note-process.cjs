// Loaded into every Node process of a measured command. As it ends, it notes its peak memory, CPU time and runtime.
// As an ES module it would have each process and thread load Node's loader for those, and so add to their time.
const fs = require('node:fs')
const threads = require('node:worker_threads')

const STATUS = '/proc/self/status'

/** On Linux, `maxRSS` starts at that of the parent process. */
const peakKiB = () =>
  fs.existsSync(STATUS)
    ? Number(/VmHWM:\s*(\d+)/.exec(fs.readFileSync(STATUS, 'utf8'))?.[1])
    : process.resourceUsage().maxRSS

process.on('exit', () => {
  if (!threads.isMainThread) return
  const { node, electron } = process.versions
  const runtime = electron ? `Node ${node} of Electron ${electron}` : `Node ${node}`
  const { user, system } = process.cpuUsage()
  const note = [peakKiB() * 1024, (user + system) / 1000, runtime]
  fs.appendFileSync(process.env.WALKSCOPE_BENCH_NOTES ?? '', `${note.join('\t')}\n`)
})
