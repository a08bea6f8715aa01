import { buildAll } from '../bin/launcher/build.js'
import { runScript } from '../bin/launcher/run.js'

await runScript(buildAll)
