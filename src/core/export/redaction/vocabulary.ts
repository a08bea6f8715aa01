export const wordSet = (list: string): ReadonlySet<string> => new Set(list.trim().split(/\s+/))

/**
 * Words that Terraform's own lines are made of. A variable or a resource may be called the same, and
 * replacing the word everywhere would hide nothing and make the log unreadable.
 */
const WORDS = wordSet(`
  acquiring action added address after already apply applying args argument attempt attribute available
  backend bearer become before belongs binary building call called calling cancelled change changes check
  close closing command complete completed config configuration configuring contains count crash crashed
  create created creating creation current cycle data debug default delete dependencies deposed destroy
  destroyed destroying destruction details diagnostic disabled done downstream dynamic edge elapsed enabled
  encountered entering ephemeral error errored errors eval evaluating executing exit exited exiting expand
  expanded expanding failed false fatal final forget from goroutine graph group hashicorp http https import
  info init input instance instances interrupt json level lineage linux local local-exec lock locked locking
  main message meta modifications modifying module name network next no-op none null object opening opentofu
  operation orphan output outputs panic parallelism password path pending plan planned plugin prepare process
  produced provider providers provisioner provisioning read reading received reference references refresh
  refreshing registry releasing remote remote-exec replace request requesting resource resources response
  retry retrying root running runtime schema secret sending sensitive sent sequence serial served shadow
  signal skipping snapshot stack start started starting state status stderr stdout step still stop string
  subgraph success successfully summary tainted terraform terragrunt test timeout timestamp tofu token trace
  transform tree true type unknown unlocked unlocking update upstream using validate validation value
  variable version vertex visit visiting waiting walk walking warn warning with workspace write writing
  `)

export function isTerraformWord(word: string): boolean {
  return WORDS.has(word.toLowerCase())
}
