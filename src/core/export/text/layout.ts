export interface TextOptions {
  /** The terminal's width. */
  columns: number
  color: boolean
  /** Applied to all text from the log before it is wrapped: redaction, and the removal of control characters. */
  clean: (text: string) => string
}

const STYLES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 }
export type Style = keyof typeof STYLES

const NARROWEST = 50
const WIDEST = 110

/** Collects the lines of a plain-text page. */
export class Page {
  private readonly lines: string[] = []
  private readonly columns: number

  constructor(private readonly options: TextOptions) {
    this.columns = Math.min(Math.max(options.columns, NARROWEST), WIDEST)
  }

  gap(): void {
    if (this.lines.length > 0 && this.lines.at(-1) !== '') this.lines.push('')
  }

  heading(text: string): void {
    this.gap()
    this.paragraph(text, { style: 'bold' })
  }

  /** Wraps at spaces, under a hanging `lead`. A long word stays whole, so that it can be copied. */
  paragraph(text: string, look: { lead?: string; leadStyle?: Style; style?: Style } = {}): void {
    const { lead = '', leadStyle, style } = look
    const rows = this.options
      .clean(text)
      .split('\n')
      .flatMap((line) => wrap(line, this.columns - lead.length))
    rows.forEach((row, at) => {
      const start = at === 0 ? this.paint(lead, leadStyle) : ' '.repeat(lead.length)
      this.lines.push((start + this.paint(row, style)).trimEnd())
    })
  }

  /** The first row is the header. A column with nothing beneath its header is left out. */
  table(cells: string[][], align: ('left' | 'right')[]): void {
    const rows = cells.map((row) => row.map((cell) => this.options.clean(cell).replaceAll('\n', ' ')))
    const columns = align
      .map((side, at) => ({
        side,
        at,
        width: rows.reduce((most, row) => Math.max(most, row[at]?.length ?? 0), 0),
      }))
      .filter(({ at }) => rows.slice(1).some((row) => row[at]))
    rows.forEach((row, index) => {
      const padded = columns.map(({ side, at, width }) =>
        (row[at] ?? '')[side === 'left' ? 'padEnd' : 'padStart'](width),
      )
      this.lines.push(`  ${this.paint(padded.join('  ').trimEnd(), index === 0 ? 'dim' : undefined)}`)
    })
  }

  toString(): string {
    return `${this.lines.join('\n').trimEnd()}\n`
  }

  private paint(text: string, style: Style | undefined): string {
    return style && this.options.color && text !== '' ? `\x1b[${STYLES[style]}m${text}\x1b[0m` : text
  }
}

function wrap(text: string, width: number): string[] {
  const rows: string[] = []
  let row: string | null = null
  for (const word of text.split(' ')) {
    if (row !== null && row.length + 1 + word.length > width) rows.push(row)
    row = row === null || row.length + 1 + word.length > width ? word : `${row} ${word}`
  }
  return [...rows, row ?? '']
}
