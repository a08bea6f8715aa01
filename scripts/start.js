import { chdir, env } from 'node:process'

// npm runs a script in the project's folder, but a relative path is meant from where the user stands.
chdir(env.INIT_CWD ?? '.')
await import('../bin/walkscope.js')
