import { ANNOUNCING_PREFIXES, FOLLOWING_PREFIXES } from './calls/core-requests'
import type { Stages } from './incidents/stages'
import {
  EXPANDING,
  parseEvalTreeLine,
  parseVertexLine,
  PLACING_IN_MODULE,
  STARTING_WALK,
} from './messages/vertex-lines'
import { parseAddressFirstLine, parseWorkLine, WORK_PREFIXES } from './messages/work-lines'
import { type Handler, type MessageTraits, type Route, Router } from './router'
import * as graph from './runs/core-messages'
import type { RunDraft } from './runs/run-draft'

const ALL = ['']
const SELF_CONTAINED: MessageTraits = { isSelfContained: true }
const OF_A_BUILD: MessageTraits = { ...SELF_CONTAINED, isOfBuild: true }

const routes =
  (from: Route<RunDraft>['from'], provesRun: boolean) =>
  (prefixes: readonly string[], handle: Handler<RunDraft>, traits: MessageTraits = {}): Route<RunDraft>[] =>
    prefixes.map((prefix) => ({ from, prefix, handle, provesRun, ...traits }))

/** Core's messages. `ALL` leaves out those at TRACE, which are too many: ask for one by its prefix. */
const core = routes('core', false)
/** The same, for messages that show the text to be a run. */
const proof = routes('core', true)
const plugin = routes('plugin', false)
const stage = (prefixes: readonly string[], handle: Handler<Stages>): Route<RunDraft>[] =>
  core(prefixes, ({ incidents: { stages }, phases: { walk }, detail }, record, rest) => {
    stages.traced = detail === 'trace'
    stages.inWalk = walk !== null && (walk.openCount > 0 || !stages.traced)
    handle(stages, record, rest)
  })
/** Core's logger for plugins has one name up to 0.14, another since, and none in a JSON message. */
const aboutPlugins = (words: string): string[] => [words, `plugin: ${words}`, `provider: ${words}`]

/** Who reads which log message. To read another, add a row: the scanner drops what no row asks for. */
export const ROUTER = new Router(
  [
    // The command and its phases
    proof(['CLI args: ', 'CLI command args: '], ({ invocation }, { message }) =>
      invocation.readArgs(message),
    ),
    proof(['backend/local: starting '], (run, { message }, rest) => run.startOperation(message.slice(rest))),
    proof(
      ['backend/local: plan calling ', 'backend/local: apply calling ', 'backend/local: refresh calling '],
      graph.announcePhase,
    ),
    proof(['backend/local: plan operation completed'], ({ phases }) => phases.passWalk()),
    proof(['backend/local: writing plan output to'], (run) => (run.wrotePlan = true)),
    core(['refactoring.ApplyMoves: '], ({ moves }, { message }) => moves.read(message)),
    proof(
      ['cloud: starting ', 'backend/cloud: starting ', 'backend/remote: starting '],
      (run, record, rest) => run.remote.readStart(record, rest),
    ),
    core(
      ['backend/cloud: finished configuration', 'backend/remote: finished configuration'],
      ({ remote }, record) => remote.endUpload(record),
    ),
    proof(['Shadow graph success', 'Shadow graph error', 'command: asking for input'], graph.leaveWalk),

    // Tests
    proof(['TestSuiteRunner: found ', 'TestCommand: found '], ({ tests }, { message }) =>
      tests.readCount(message),
    ),
    proof(['TestFileRunner: ', 'TestStateManager: '], ({ tests }, record, rest) => tests.read(record, rest)),
    core(['EvalContext.Evaluate'], ({ tests }, record) => tests.readEvaluation(record)),

    // Builds
    proof(['terraform: building graph: GraphType', 'building graph for walk'], graph.announceBuild),
    proof(['Building and walking '], graph.announceBuildAndWalk),
    proof(['building graph for terraform dependencies'], graph.announceInitBuild),
    proof(['building apply graph to check'], ({ phases }, record) =>
      phases.announceBuild(record, 'apply', true),
    ),
    proof(['Executing graph transform', 'Completed graph transform'], graph.transform, OF_A_BUILD),
    proof(['(graphTransformerMulti) ', 'Graph after step ', 'Graph validation failed'], graph.transform),
    proof(
      ['DiffTransformer: found '],
      ({ phases }, { message }) => phases.build?.readPlannedChange(message),
      SELF_CONTAINED,
    ),
    proof(['ReferenceTransformer: "'], graph.references, { ...OF_A_BUILD, isSole: true }),

    // Walks
    proof([STARTING_WALK], (run, record, rest) => graph.beginWalk(run, record, rest, 'logged')),
    proof(['Starting shadow graph walk: '], (run, record, rest) =>
      graph.beginWalk(run, record, rest, 'shadow'),
    ),
    proof(['vertex '], graph.vertexEvents(parseVertexLine), {
      ...SELF_CONTAINED,
      subgraphEnding: EXPANDING,
      except: PLACING_IN_MODULE,
    }),
    proof(['dag/walk: '], graph.dagEvent),
    proof(['[walk', 'Entering eval tree: ', 'Exiting eval tree: '], graph.vertexEvents(parseEvalTreeLine)),
    proof(['root', '<root>: ', 'module.', 'eval: '], graph.evalStep),
    proof(WORK_PREFIXES, graph.workLines(parseWorkLine), SELF_CONTAINED),
    proof(ALL, graph.workLines(parseAddressFirstLine)),

    // Providers and their calls
    core(aboutPlugins('starting plugin'), ({ calls }, record) => calls.versions.readStart(record)),
    core(['vertex '], ({ calls }, { level }) => (calls.traced ||= level === 'TRACE')),
    core(['GRPCProvider'], ({ calls }) => (calls.usesPlugins = true)),
    core(['Starting graph walk'], ({ calls }) => calls.beginWalk()),
    core(ANNOUNCING_PREFIXES, ({ calls }, record) => calls.requests?.readAnnouncement(record)),
    core(ALL, ({ calls }, record) => calls.requests?.readApplying(record)),
    core(FOLLOWING_PREFIXES, ({ calls }, record) => calls.requests?.readFollowUp(record), SELF_CONTAINED),
    core(ALL, ({ calls }, record) => calls.readHttp(record)),
    plugin(ALL, ({ calls }, record) => calls.versions.readPlugin(record)),
    plugin(
      ['Received request', 'Served request', 'Response contains error diagnostic', 'Error from downstream'],
      ({ calls }, record, rest) => calls.rpcs.read(record, rest),
    ),
    plugin(['Response contains error diagnostic'], (run, record) => run.readProviderError(record)),
    plugin(ALL, ({ calls }, record) => calls.readHttp(record)),
    plugin(['Waiting ', 'WaitForState '], ({ calls }, record) => calls.readWaiting(record)),
    plugin(['Locking "', 'Locked "'], ({ calls }, record) => calls.mutexes.read(record)),

    // The state and its lock
    proof(['statemgr.Filesystem: locking '], (run) => (run.localLock = 'held')),
    proof(['statemgr.Filesystem: unlock'], (run) => (run.localLock = 'released')),
    core(
      ['backend/local: requesting state lock', 'backend-s3: Attempting to lock remote state'],
      ({ incidents }, record) => incidents.locks.request(record),
    ),
    core(
      [
        'backend-s3: Locked remote state',
        'backend/local: reading remote state',
        'backend/local: plan calling',
        'backend/local: apply calling',
        'Starting graph walk',
      ],
      ({ incidents }, record) => incidents.locks.grant(record),
    ),
    core(['statemgr.Filesystem: '], ({ incidents }, record) => incidents.stateWrites.readLocal(record)),
    core(['State storage '], ({ incidents }, record) => incidents.stateWrites.readDeclined(record)),

    // What core does around its graphs
    stage(
      ['backend/local: ', 'Building and walking ', 'terraform: building graph: ', 'Starting graph walk'],
      (stages, record) => stages.moveOn(record),
    ),
    stage(['Meta.Backend'], (stages, record) => stages.readBackendSetup(record)),
    stage(
      ['backend/local: requesting state manager', 'backend/local: reading remote state'],
      (stages, record) => stages.begin(record, 'state-read'),
    ),
    stage(['backend/local: requesting state lock'], (stages, record) => stages.begin(record, 'state-lock')),
    stage(['backend/local: populating ', 'backend/local: building context'], (stages, record) =>
      stages.begin(record, 'core', 'configuration'),
    ),
    stage(
      ['backend/local: plan operation completed', 'backend/local: writing plan output'],
      (stages, record) => stages.begin(record, 'core', 'plan'),
    ),
    stage(['statemgr.Filesystem: reading initial'], (stages, record) => stages.readStateFile(record)),
    stage(['states/remote: state read serial', 'cloud/state: state read serial'], (stages, record) =>
      stages.readPersist(record),
    ),
    stage(
      ['states/remote: after refresh, state read serial', 'cloud/state: after refresh, state read serial'],
      (stages, record) => stages.readAfterRefresh(record),
    ),
    stage(['GET ', 'POST ', 'LOCK ', 'UNLOCK '], (stages, record) => stages.readRequest(record)),
    stage(['backend-s3', 'Uploading remote state'], (stages, record) => stages.readS3(record)),
    stage(['Module installer: '], (stages, record, rest) => stages.readModuleInstall(record, rest)),
    stage(
      ['Querying available versions of provider ', 'Finding package URL for ', 'providercache.Dir.'],
      (stages, record) => stages.readProviderInstall(record),
    ),
    stage(['providercache.fillMetaCache: including '], (stages, record) =>
      stages.readInstalledProvider(record),
    ),
    stage(aboutPlugins('starting plugin'), (stages, record) => stages.readPluginStart(record)),
    plugin(['plugin address'], ({ incidents }, record) => incidents.stages.readPluginAddress(record)),
    stage(aboutPlugins('plugin process exited'), (stages, record) => stages.readPluginExit(record)),
    stage(['command: asking for input'], (stages, record) => stages.beginUntilNextLine(record, 'prompt')),

    // Other incidents
    core(['command: asking for input'], ({ incidents }, record) => incidents.prompts.ask(record)),
    core(['Starting graph walk'], ({ incidents }) => incidents.prompts.forgetFailure()),
    core(
      [
        'backend/local: waiting for the running operation to stop',
        'terraform: Stop called',
        'tofu: Stop called',
        'TestFileRunner: test execution ',
      ],
      ({ incidents }, record) => incidents.noteInterrupt(record),
    ),
    core(['Shadow graph error'], ({ incidents }, record) => incidents.noteShadowError(record)),
    core(ALL, ({ incidents }, record) => incidents.readComplaint(record)),
    plugin(ALL, ({ incidents }, record) => incidents.readComplaint(record)),
    plugin(ALL, ({ incidents }, record) => incidents.readPlugin(record)),
    core(aboutPlugins('starting plugin'), ({ incidents }, record) => incidents.plugins.launch(record)),
    core(aboutPlugins('plugin started'), ({ incidents }, record) => incidents.plugins.spawn(record)),
    core(aboutPlugins('using plugin'), ({ incidents }) => incidents.plugins.shakeHands()),
    core(aboutPlugins('plugin failed to exit'), ({ incidents }, record) =>
      incidents.plugins.warnOfKill(record),
    ),
    core(aboutPlugins('plugin process exited'), ({ incidents }, record) => incidents.readPluginExit(record)),
  ].flat(),
  // Core logs these above TRACE for each vertex.
  [
    'ProviderTransformer: ',
    'Resource state not found for node ',
    'Resource instance state not found for node ',
  ],
)
