import { utilityProcess, type MessagePortMain, type UtilityProcess } from 'electron'

interface ChildListeners<Incoming> {
  onMessage: (message: Incoming) => void
  /** The process ended without being told to. */
  onDeath: () => void
}

/** A utility process that is silent once it has been ended. */
export class UtilityChild<Outgoing, Incoming> {
  private readonly process: UtilityProcess
  private isEnded = false
  /** Settles when the process is gone, and so has let go of its files. */
  readonly exited: Promise<void>

  constructor(script: string, name: string, { onMessage, onDeath }: ChildListeners<Incoming>) {
    this.process = utilityProcess.fork(script, [], { serviceName: `Walkscope ${name}` })
    this.process.on('message', (message: Incoming) => {
      if (!this.isEnded) onMessage(message)
    })
    this.exited = new Promise((resolve) => {
      this.process.once('exit', () => {
        const wasEnded = this.isEnded
        this.isEnded = true
        resolve()
        if (!wasEnded) onDeath()
      })
    })
  }

  send(message: Outgoing, port?: MessagePortMain): void {
    this.process.postMessage(message, port ? [port] : [])
  }

  end(): void {
    if (this.isEnded) return
    this.isEnded = true
    // A process that is still starting has no id to be killed by.
    if (this.process.pid === undefined) this.process.once('spawn', () => this.process.kill())
    else this.process.kill()
  }
}
