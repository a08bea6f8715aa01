import { countOf } from '../../../model'
import { lengthOf } from '../../spans'
import { finding, isWorthTelling, type Rule } from '../rule'
import { describeCost, ownerOf, pointAt, totalsOf, whoseWaits } from './wait-totals'

/** The SDK's general retry helper waits for this made-up state. */
const GENERIC_STATE = 'success'

export const polling: Rule = (context) => {
  const polls = context.run.providerWaits.filter(({ kind }) => kind === 'polling')
  const totals = totalsOf(polls, context)
  const timedOut = totals.waits.find(({ reason }) => reason !== null)
  const poll = timedOut ?? totals.waits[0]
  if (poll === undefined || !(timedOut || isWorthTelling(totals.wallMs, context))) return []

  const owner = ownerOf(poll)
  const goal = poll.subject === '' || poll.subject === GENERIC_STATE ? '' : ` for the state "${poll.subject}"`
  const asked = `asked ${countOf(poll.count + 1, 'time')} over ${context.time(lengthOf(poll) ?? 0)}${goal}`
  const pointers = pointAt(totals, context, 'Show the calls')
  return [
    finding({
      ...pointers,
      kind: 'polling',
      severity: timedOut ? 'warning' : 'info',
      title: `${whoseWaits(polls)} ${timedOut ? 'gave up waiting' : 'waited'} for the remote side`,
      detail:
        `Polling for operations to finish took ${describeCost(totals, context)}. ` +
        `${timedOut ? 'One poll' : 'The longest poll'}${owner ? `, for ${owner},` : ''} ${asked}` +
        `${timedOut ? `, and ${timedOut.reason}` : ''}.`,
      advice: timedOut
        ? "Look at the operation in the service itself. If it is merely slow, raise the resource's timeouts block."
        : 'This time is spent in the service, not in Terraform. It can only be overlapped: ' +
          'see that these resources wait for nothing that they do not need.',
      lines: [poll.firstLine, ...pointers.lines],
    }),
  ]
}
