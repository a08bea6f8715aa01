import { Fragment, type ReactNode } from 'react'

/** A word such as `aws_vpc.main[0]` or `-parallelism=4`, without the punctuation after it. */
const CODE_WORD = /((?<=^|\s)(?=[a-z][\w-]+\.[a-z_]|provider\[|--?[a-z]{2})\S*[\w\]])/i

/** A finding's text, with addresses and flags set as code. A long address breaks after a dot. */
export function Prose({ text }: { text: string }): ReactNode {
  return text.split(CODE_WORD).map((piece, at) =>
    at % 2 === 0 ? (
      piece
    ) : (
      <code key={at} className={piece.startsWith('-') ? 'figure' : undefined}>
        {piece.split(/(?<=\.)/).map((step, index) => (
          <Fragment key={index}>
            {index > 0 && <wbr />}
            {step}
          </Fragment>
        ))}
      </code>
    ),
  )
}
