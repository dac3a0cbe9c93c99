// One test file, so that these share one server.
import './calls.ts'
import './policies.ts'
