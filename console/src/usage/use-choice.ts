import { useParam } from '../shell/route.js'

/** A parameter of the address that holds one of some values. Anything else there counts as `initial`. */
export function useChoice<Value extends string>(name: string, values: readonly Value[], initial: NoInfer<Value>) {
  const [given, choose] = useParam(name)
  return [values.find((value) => value === given) ?? initial, choose] as const
}
