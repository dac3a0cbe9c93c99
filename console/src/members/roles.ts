import { useConsole } from '../shell/context.js'
import type { Role } from './members.generated.js'

const managed: Record<Role, Role[]> = { MEMBER: [], ADMIN: ['MEMBER', 'ADMIN'], OWNER: ['MEMBER', 'ADMIN', 'OWNER'] }

/** The roles that the viewer may give, take away and make tokens for. */
export function useManagedRoles(): Role[] {
  const { workspace, mayWrite } = useConsole()
  return mayWrite ? managed[workspace.viewerRole] : []
}
