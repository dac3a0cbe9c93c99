-- The groups that an end user was last known to be in, and as of when.
alter table users add column groups text[] not null default '{}', add column groups_at timestamptz;
alter table tokens add column groups text[];

create table identity_providers (
  id text collate "C" primary key,
  workspace_id text collate "C" not null references workspaces on delete cascade,
  issuer text not null,
  audience text not null,
  jwks_url text not null,
  agent_ids text[] not null,
  can_approve boolean not null,
  id_claim text not null,
  id_prefix text not null,
  name_claim text not null,
  groups_claim text,
  -- As last read, so that a node that starts while the key server is down has them.
  keys json,
  keys_error text,
  created_at timestamptz(3) not null default clock_timestamp(),
  updated_at timestamptz(3) not null default now(),
  constraint identity_providers_once unique (issuer, audience)
);
create index identity_providers_by_workspace on identity_providers (workspace_id);

create table erasures (
  -- Of the workspace's and the end user's ids, keyed with RUNWIRE_SECRET.
  id_hash text collate "C" not null,
  workspace_id text collate "C" not null references workspaces on delete cascade,
  -- Null once nothing of theirs is left, and no request of theirs can still be under way.
  user_id text collate "C",
  erased_at timestamptz not null default clock_timestamp()
);
create index erasures_by_hash on erasures (id_hash, erased_at);
create index erasures_unfinished on erasures (erased_at) where user_id is not null;

-- Null for an erased user's entries.
alter table audit_entries alter column user_id drop not null;

-- The owner of the task's session, by which an erasure finds a body that has outlived its task.
alter table webhook_deliveries add column owner_id text collate "C";
update webhook_deliveries set owner_id = sessions.owner_id
from tasks join sessions on sessions.id = tasks.session_id where tasks.id = task_id;

create index context_builds_by_age on context_builds using brin (created_at);
