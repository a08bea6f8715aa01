/** Set by the build, from `scripts/core-digest.js`. */
declare const CORE_DIGEST: string

/** Differs between any two builds whose core differs, so one never trusts the other's cache. */
export const coreDigest: string = CORE_DIGEST
