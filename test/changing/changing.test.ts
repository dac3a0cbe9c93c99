// One test file, so that all these share one server.
import './steering.ts'
import './forks.ts'
import './drafts.ts'
import './evals.ts'
import './requests.ts'
import './apply.ts'
