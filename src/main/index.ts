import { app } from 'electron'
import { parseLaunchRequests } from './launch-request'
import { startApp } from './start-app'

const words = process.argv.slice(1)
// Outside a desktop package, the first word that is no option names the app itself.
if (!app.isPackaged)
  words.splice(
    words.findIndex((word) => !word.startsWith('-')),
    1,
  )

startApp(parseLaunchRequests(words, process.cwd()))
