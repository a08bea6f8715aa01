/** Imitations of what CI systems, log services and web pages put around each line. */
export type Wrap = (line: string, index: number) => string

const time = (index: number) => new Date(Date.UTC(2026, 11, 25, 10, 46) + index * 7).toISOString()
const clock = (index: number) => time(index).slice(11, 19)
const pick = (index: number, ...choices: string[]) => choices[Math.floor(index / 3) % choices.length]!
const goJson = (value: unknown) => JSON.stringify(value).replaceAll('<', '\\u003c').replaceAll('>', '\\u003e')

export const PREFIXES: Record<string, Wrap> = {
  github: (line, at) => `${time(at).replace('Z', '0003Z')} ${line}`,
  ghRunView: (line, at) => `deploy (prod)\tStep ${at >> 8}\t${time(at).replace('Z', '0003Z')} ${line}`,
  gitlab: (line, at) => `${time(at).replace('Z', '000Z')} 01${pick(at, 'E', 'O')} ${line}`,
  jenkins: (line, at) => `[${time(at)}] ${line}`,
  jenkinsClassic: (line, at) => `${clock(at)}  ${line}`,
  jenkinsBranch: (line) => `[deploy-prod] ${line}`,
  compose: (line) => `\x1b[36mterraform-1  | \x1b[0m${line}`,
  composeNamed: (line) => `terraform  | ${line}`,
  kubectl: (line, at) => `[pod/runner-7d9f-x2/terraform] ${time(at).replace('Z', '123456Z')} ${line}`,
  stern: (line) => `infra runner-7d9f-x2 terraform ${line}`,
  cri: (line, at) => `${time(at).replace('Z', '123456Z')} ${pick(at, 'stdout', 'stderr')} F ${line}`,
  buildkite: (line, at) => `\x1b_bk;t=${Date.parse(time(at))}\x07${line}`,
  buildkit: (line, at) => `#12 ${(at / 97).toFixed(at < 970 ? 3 : 2)} ${line}`,
  teamcity: (line, at) => `[${clock(at)}]${pick(at, ' ', ' ', 'W')}:\t [Step 2/3] ${line}`,
  bamboo: (line, at) => `${pick(at, 'build', 'error')}\t25-Dec-2026 ${clock(at)}\t${line}`,
  cloudBuild: (line) => `Step #2 - "tf apply": ${line}`,
  codeBuild: (line, at) => `${time(at).replace('Z', '000+00:00')} 3f2a9c1e-77aa ${line}`,
  journald: (line, at) => `Dec 25 ${clock(at)} ip-10-0-3-7 terraform[${812 + (at >> 9)}]: ${line}`,
  syslog: (line, at) => `<${pick(at, '14', '131')}>1 ${time(at)} ci.example.com deploy 812 - - ${line}`,
  cloudInit: (line, at) => `[${(9 + at / 13).toFixed(6).padStart(12)}] cloud-init[933]: ${line}`,
  heroku: (line, at) => `${time(at).replace('Z', '000+00:00')} app[run.4211]: ${line}`,
  packer: (line, at) => `${pick(at, '==>', '   ')} amazon-ebs.base: ${line}`,
  goLog: (line, at) => `2026/12/25 ${clock(at)} ui: ${line}`,
  goLogWithLevel: (line, at) => `2026/12/25 ${clock(at)} [INFO] runner: ${line}`,
  hclog: (line, at) => `${time(at)} [DEBUG] agent.task: ${line}`,
  terratest: (line, at) => `TestVpc ${time(at).slice(0, 19)}Z logger.go:66: ${line}`,
  python: (line, at) =>
    `${time(at).slice(0, 23).replace('T', ' ').replace('.', ',')} - deploy - ${pick(at, 'INFO', 'WARNING')} - ${line}`,
  logback: (line, at) => `${time(at).slice(11, 23)} ${pick(at, 'INFO ', 'ERROR')} [main] ${line}`,
  paddedLevel: (line, at) => `${clock(at)} ${pick(at, 'INFO ', 'ERROR')} ${line}`,
  maven: (line, at) => `[${pick(at, 'INFO', 'WARNING')}] ${line}`,
  threads: (line, at) => `[worker-${at % 12}] ${line}`,
  stepNames: (line, at) => `<${pick(at, 'plan', 'apply the plan')}> ${line}`,
  lateChange: (line, at) => `${at < 300 ? 'setup' : 'deploy'}> ${line}`,
  epoch: (line, at) => `${Date.parse(time(at))},${line}`,
  grep: (line, at) => `logs/apply.txt:${at + 1}:${line}`,
  catN: (line, at) => `${String(at + 1).padStart(6)}\t${line}`,
  quote: (line) => `> ${line}`,
  indent: (line) => `    ${line}`,
}

export const WRAPPERS: Record<string, Wrap> = {
  ...PREFIXES,
  numbered: (line, at) => `  ${at + 1}. ${line}`,
  tableCells: (line) => `| ${line} | |`,
  logrus: (line, at) => `time="${time(at)}" level=debug msg=${JSON.stringify(line)} job=7`,
  dockerJson: (line, at) => goJson({ log: `${line}\n`, stream: 'stderr', time: time(at) }),
  atlantis: (line, at) =>
    goJson({ level: 'debug', ts: time(at), caller: 'runner.go:1', msg: line, json: {} }),
  journalJson: (line, at) =>
    JSON.stringify({ __REALTIME_TIMESTAMP: `${Date.parse(time(at))}000`, MESSAGE: line }),
  ansible: (line) => `        ${JSON.stringify(line)},`,
  csv: (line, at) =>
    `${Date.parse(time(at))},${/[",]/.test(line) ? `"${line.replaceAll('"', '""')}"` : line}`,
  html: (line) =>
    `<li class="li1"><div class="de1">${line.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`)}</div></li>`,
  colour: (line) => `\x1b[0m\x1b[1;32m${line}\x1b[0m`,
  spelledColour: (line) => `^[[0m^[[1m${line}^[[0m`,
  trailingSpaces: (line) => `${line}  `,
  crlf: (line) => `${line}\r`,
}

export const wrapText = (text: string, ...wraps: Wrap[]) =>
  text
    .replace(/\n$/, '')
    .split('\n')
    .map((line, at) => `${wraps.reduce((inner, wrap) => wrap(inner, at), line)}\n`)
    .join('')
