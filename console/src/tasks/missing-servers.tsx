import { Notice } from '../ui/states.js'

const reasons = {
  FAILING: 'which could not be reached',
  REFUSED: 'which refused its credentials',
  NEEDS_AUTHORIZATION: 'which is not connected',
  NEEDS_VALUE: 'which needs a value that the session lacks',
  BUSY: 'for which no connection was free',
}

export const MissingServers = ({ of }: { of: readonly { server: string; reason: keyof typeof reasons }[] }) =>
  of.map(({ server, reason }) => (
    <Notice key={server} tone="warning">
      <span>
        It went without the MCP server <code>{server}</code>, {reasons[reason]}.{' '}
        {reason === 'NEEDS_AUTHORIZATION' && <a href="#/tools">See the connections</a>}
      </span>
    </Notice>
  ))
