import type { LogRecord } from '../read/records/record'
import type { Want } from '../read/scan/selector'
import { PrefixTable } from '../syntax/prefix-table'

/** `rest` is where the route's prefix ends in the message. */
export type Handler<State> = (state: State, record: LogRecord, rest: number) => unknown

/** What holds for the messages of a route's prefix, whoever else reads them. */
export interface MessageTraits extends Partial<Omit<Want, 'prefix' | 'topic'>> {
  /** The routes that ask for all messages are spared these. */
  isSole?: true
}

export interface Route<State> extends MessageTraits {
  from: 'core' | 'plugin'
  /** Empty for all that a plugin logs, or all that core logs above TRACE. */
  prefix: string
  handle: Handler<State>
  /** Only Terraform and OpenTofu log it. The handler gives false for a message that merely starts like it. */
  provesRun: boolean
}

/** Gives each record to every route that asked for it, in the order of the routes. */
export class Router<State> {
  /** What the scanner is asked for. It gives a record the `topic` of its longest prefix. */
  readonly wants: Want[]
  /** Each by topic, from -1. */
  private readonly atTrace: Route<State>[][]
  private readonly aboveTrace: Route<State>[][]
  private readonly ofEveryPluginRecord: Route<State>[]
  private readonly ofPlugins: PrefixTable<{ prefix: string; routes: Route<State>[] }>

  /** `unread`: prefixes of core's messages that the scanner drops at any level, as it does chatter. */
  constructor(routes: Route<State>[], unread: string[]) {
    const prefixesOf = (source: Route<State>['from']): string[] => [
      ...new Set(routes.flatMap(({ from, prefix }) => (from === source && prefix !== '' ? prefix : []))),
    ]
    const fitting = (source: Route<State>['from'], start: string): Route<State>[] => {
      const asking = routes.filter(({ from, prefix }) => from === source && start.startsWith(prefix))
      const all = asking.some(({ isSole }) => isSole) ? asking.filter(({ prefix }) => prefix !== '') : asking
      // A handler is called once, for the longest of its prefixes.
      return all.filter(
        (one) =>
          !all.some(({ handle, prefix }) => handle === one.handle && prefix.length > one.prefix.length),
      )
    }

    const wantOf = (prefix: string, topic: number): Want => {
      const own = routes.filter((route) => route.from === 'core' && route.prefix === prefix)
      const traits = Object.assign({}, ...own) as MessageTraits
      const { isSelfContained = false, except = null, subgraphEnding = null, isOfBuild = false } = traits
      return { prefix, topic, isSelfContained, except, subgraphEnding, isOfBuild }
    }
    const topics = prefixesOf('core')
    this.wants = [...topics.map(wantOf), ...unread.map((prefix) => wantOf(prefix, -1))]
    this.aboveTrace = ['', ...topics].map((topic) => fitting('core', topic))
    this.atTrace = this.aboveTrace.map((all) => all.filter(({ prefix }) => prefix !== ''))
    this.ofEveryPluginRecord = fitting('plugin', '')
    this.ofPlugins = new PrefixTable(
      prefixesOf('plugin').map((prefix) => ({ prefix, routes: fitting('plugin', prefix) })),
    )
  }

  /** Says whether the record proves a run. */
  route(state: State, record: LogRecord): boolean {
    const routes =
      record.plugin === null
        ? (record.level === 'TRACE' ? this.atTrace : this.aboveTrace)[record.topic + 1]
        : (this.ofPlugins.find(record.message)?.routes ?? this.ofEveryPluginRecord)
    let proved = false
    for (const { handle, prefix, provesRun } of routes ?? [])
      if (handle(state, record, prefix.length) !== false && provesRun) proved = true
    return proved
  }
}
