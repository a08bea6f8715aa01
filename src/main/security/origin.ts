export const APP_SCHEME = 'walkscope'
export const APP_HOST = 'app'

/** Set under `npm run dev` alone. A production build ignores the variable. */
export const DEV_SERVER_URL = import.meta.env.DEV ? process.env.ELECTRON_RENDERER_URL : undefined

export const PAGE_URL = `${DEV_SERVER_URL ?? `${APP_SCHEME}://${APP_HOST}`}/index.html`

export function isOwnUrl(url: string): boolean {
  const parsed = URL.parse(url)
  if (DEV_SERVER_URL) return parsed?.host === new URL(DEV_SERVER_URL).host
  return parsed?.protocol === `${APP_SCHEME}:` && parsed.host === APP_HOST
}
