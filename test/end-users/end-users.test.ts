// One test file, so that these share one server.
import './jwts.ts'
import './consent.ts'
import './erasure.ts'
