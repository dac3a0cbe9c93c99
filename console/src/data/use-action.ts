import { useState } from 'react'
import { toast } from '../ui/toast.js'

/** `run` never rejects: it gives whether it succeeded. A failure is a toast, unless the caller shows `error` inline. */
export function useAction<Args extends unknown[]>(act: (...args: Args) => Promise<unknown>, { inline = false } = {}) {
  const [state, setState] = useState<{ pending: boolean; error?: Error }>({ pending: false })
  const run = async (...args: Args): Promise<boolean> => {
    setState({ pending: true })
    try {
      await act(...args)
      setState({ pending: false })
      return true
    } catch (thrown) {
      const error = thrown as Error
      setState({ pending: false, error })
      if (!inline) toast(error.message, 'danger')
      return false
    }
  }
  return { ...state, run }
}
