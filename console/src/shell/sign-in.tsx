import { Button } from '../ui/button.js'
import { Field } from '../ui/field.js'
import { Notice } from '../ui/states.js'
import logo from './logo.svg'
import { signIn } from './sign-in-state.js'

export function SignIn({ notice }: { notice?: string }) {
  return (
    <main className="gate">
      <form className="card stack sign-in" action={(form) => signIn(String(form.get('token')).trim())}>
        <img src={logo} alt="" width={36} height={36} />
        <h1>Sign in to Runwire</h1>
        {notice && <Notice tone="danger">{notice}</Notice>}
        <Field label="Token">
          {/* biome-ignore lint/a11y/noAutofocus: it is the page's only field */}
          <input name="token" type="password" required autoFocus />
        </Field>
        <Button type="submit" variant="primary">
          Sign in
        </Button>
        <p className="muted small">
          The operator's token is in the file <code>admin-token</code> in the server's data folder (
          <code>.runwire</code>, or <code>RUNWIRE_DATA_DIR</code>), unless <code>RUNWIRE_ADMIN_TOKEN</code> sets it.
          Members get theirs from an admin.
        </p>
      </form>
    </main>
  )
}
