import './styles/base.css'
import './styles/controls.css'
import './styles/indicators.css'
import './styles/surfaces.css'
import './styles/overlays.css'
import './styles/table.css'
import './shell/shell.css'
import './styles/touch.css'
import { createRoot } from 'react-dom/client'
import { App } from './shell/app.js'

createRoot(document.getElementById('root') as HTMLElement).render(<App />)
