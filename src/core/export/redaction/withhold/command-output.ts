import { isAlias, WITHIN_A_PASSAGE, type Withhold } from '../placeholders'
import { isTerraformWord, wordSet } from '../vocabulary'

/** What programs commonly say when they fail. */
const FAILURE_WORDS = wordSet(`
  a abort aborted aborting about access account again all allowed an and any api are arguments as at attempts
  authentication authorized bad be been being broken busy but by call can can't canceled cannot certificate
  closed code commands conflict connect connected connecting connection connections context could couldn't
  credentials database deadline denied device did didn't directory disk do does doesn't download due during
  empty end environment eof exceeded exception exec executable execute exist exists expected expired fail
  failure few field file files find for forbidden fork format found gateway get had handshake has have host
  in installation insufficient internal interrupted into invalid is it its key killed known last later left
  limit line list load login long many may memory migration missing more most must named new no nor not now
  number occurred of on one only open option or out package parameter parse peer permission permissions
  permitted pipe please port position program quota rate reach reached ready recent recognized refused
  rejected required reset resolution resolve retries returned route run script segmentation server service
  set should signed space ssl stopped such supported syntax system temporarily temporary terminated than that
  the there this time timed tls to too traceback try unable unauthorized unavailable unbound undefined
  unexpected unrecognized unreachable unsupported up upgrade url usage use user valid verify was were when
  while will without you your
  ansible aws az bash bin cmd curl docker gcloud git helm kubectl make mysql node npm powershell psql python
  sh ssh sudo usr
`)
const PUNCTUATED = /^["'`([$]{0,3}(.*?)["'`)\].,:;!?…]{0,4}$/s
const LONGEST_HARMLESS = 60

/**
 * A command may print anything, and its last words say why it failed. So a word passes only if it is
 * a small number or on a list.
 */
export function withholdInOutput(text: string, withhold: Withhold): string {
  let result = ''
  let copied = 0
  let run: { start: number; end: number } | null = null
  const endRun = (): void => {
    if (run === null) return
    result += text.slice(copied, run.start)
    result += withhold('COMMAND', text.slice(run.start, run.end), WITHIN_A_PASSAGE)
    copied = run.end
    run = null
  }
  for (const { 0: word, index } of text.matchAll(/\S+/g)) {
    if (isHarmless(word)) endRun()
    else (run ??= { start: index, end: index }).end = index + word.length
  }
  endRun()
  return result + text.slice(copied)
}

function isHarmless(word: string): boolean {
  if (word.length > LONGEST_HARMLESS) return false
  const bare = PUNCTUATED.exec(word)?.[1] ?? ''
  if (/^(?:\d{0,3}|[-*=>|]{1,40})$/.test(bare) || isAlias(bare)) return true
  return bare
    .split('/')
    .every((part) => part === '' || isTerraformWord(part) || FAILURE_WORDS.has(part.toLowerCase()))
}
