import { useMutation } from '@tanstack/react-query'
import { useRef } from 'react'
import { explain } from '../ui/explain.js'
import { toast } from '../ui/toast.js'

/**
 * `run` never rejects: it gives whether it succeeded, and does nothing while an earlier call is under way. A failure is
 * a toast, unless the caller shows `error` inline.
 */
export function useAction<Args extends unknown[]>(act: (...args: Args) => Promise<unknown>, { inline = false } = {}) {
  const { mutateAsync, isPending, error } = useMutation({
    mutationFn: (start: () => Promise<unknown>) => start(),
    networkMode: 'always',
    onError: (failure) => inline || toast(explain(failure), 'danger'),
  })
  // Two clicks can come before the render that disables the button.
  const running = useRef(false)
  async function run(...args: Args): Promise<boolean> {
    if (running.current) return false
    running.current = true
    // Begun here, while the click still lets it open a picker or use the clipboard.
    const work = (async () => act(...args))()
    work.catch(() => {})
    const succeeded = await mutateAsync(() => work).then(
      () => true,
      () => false,
    )
    running.current = false
    return succeeded
  }
  return { pending: isPending, error, run }
}
