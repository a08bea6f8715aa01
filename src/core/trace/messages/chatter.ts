/**
 * How the messages start that core logs for every vertex, and that tell nothing. Where many come in a row, only the
 * first and the last reach the handlers: take a message off this list before you give it one.
 */
export const CHATTER =
  /terraform\.contextPlugins: |(?:Attach(?:ResourceConfig|Schema|Dependencies)|ModuleExpansion|Provider|ForcedCBD)Transformer: |states\.SyncState: |Resource state not found /y
