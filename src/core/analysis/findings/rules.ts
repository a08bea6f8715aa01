import type { Rule } from './rule'

/** Findings of equal severity and cost keep this order. */
export const RULES: Rule[] = []
