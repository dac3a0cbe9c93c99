/** Optimising the embedded database's WebAssembly costs a process seconds, which no test lasts long enough to regain. */
export const nodeFlags = ['--liftoff-only']
