/**
 * Each spares the processor: optimising the embedded database's WebAssembly costs more than any test regains, and so do
 * frequent collections on several threads.
 */
export const nodeFlags = [
  '--liftoff-only',
  '--single-threaded-gc',
  '--min-semi-space-size=32',
  '--max-semi-space-size=64',
]
