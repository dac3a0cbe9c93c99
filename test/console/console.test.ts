// One test file, so that all these share one server, one browser and one loaded page.
import './shell.ts'
import './chat.ts'
import './chat-mishaps.ts'
import './pages.ts'
import './forms.ts'
import './models.ts'
import './tasks.ts'
import './usage.ts'
import './automation.ts'
import './own-backend.ts'
import './files.ts'
import './access.ts'
import './audit.ts'
import './accessibility.ts'
import './firefox.ts'
import { useBrowser } from './support/browser.ts'

useBrowser()
