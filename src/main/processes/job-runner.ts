import { MessageChannelMain, type MessagePortMain } from 'electron'
import { InputError } from '../../core/model'
import type { Outcome } from '../../preload/channels'
import { WORKER_SCRIPT } from '../paths'
import type { FromWorker, Job, ToWorker } from './messages'
import { UtilityChild } from './utility-child'

export interface RunnerOptions {
  name: string
  folder: string
  /** How long an idle process is kept; null keeps it. */
  idleMs: number | null
  onDeath: () => void
  onCacheDamaged: () => void
}

/** Runs jobs in a process that starts when it is first needed, and again after it died or was ended. */
export class JobRunner {
  private child: UtilityChild<ToWorker, FromWorker> | null = null
  private openJobs = 0
  private idleTimer: NodeJS.Timeout | undefined

  constructor(private readonly options: RunnerOptions) {}

  get folder(): string {
    return this.options.folder
  }

  /** The job's replies go to `port`, which closes early if the process ends. */
  run(job: Job, port: MessagePortMain): void {
    clearTimeout(this.idleTimer)
    this.openJobs++
    this.start().send({ folder: this.options.folder, job }, port)
  }

  /** Runs a job whose answer main itself needs. */
  ask<Value>(job: Job): Promise<Value> {
    const { port1: replies, port2: farEnd } = new MessageChannelMain()
    return new Promise((resolve, reject) => {
      replies.once('message', (event) => {
        const outcome = event.data as Outcome<Value>
        if (outcome.kind === 'result') resolve(outcome.value)
        else reject(new InputError(outcome.message))
      })
      replies.once('close', () => reject(new InputError(`The ${this.options.name} process stopped early.`)))
      replies.start()
      this.run(job, farEnd)
    })
  }

  start(): UtilityChild<ToWorker, FromWorker> {
    this.child ??= new UtilityChild(WORKER_SCRIPT, this.options.name, {
      onMessage: ({ kind }) => (kind === 'job-ended' ? this.noteJobEnded() : this.options.onCacheDamaged()),
      onDeath: () => {
        this.end()
        this.options.onDeath()
      },
    })
    return this.child
  }

  /** SQLite and regular expressions cannot be interrupted, so a busy process is ended. */
  cancel(): void {
    if (this.openJobs > 0) this.end()
  }

  end(): void {
    clearTimeout(this.idleTimer)
    this.child?.end()
    this.child = null
    this.openJobs = 0
  }

  private noteJobEnded(): void {
    const { idleMs } = this.options
    if (--this.openJobs === 0 && idleMs !== null) this.idleTimer = setTimeout(() => this.end(), idleMs)
  }
}
