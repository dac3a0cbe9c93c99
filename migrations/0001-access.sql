-- Ids compare byte by byte. Times are whole milliseconds, as a cursor carries them.
-- What is replayed to a model is json, because jsonb would reorder its keys.

create table installation (
  only_row boolean primary key default true check (only_row),
  secret_fingerprint text not null,
  operator_token_id text collate "C" not null,
  first_workspace_id text collate "C" not null
);

create table workspaces (
  id text collate "C" primary key,
  name text not null,
  monthly_budget_usd double precision,
  created_at timestamptz(3) not null default now(),
  deleted_at timestamptz(3)
);

create table users (
  id text collate "C" primary key,
  name text not null,
  email text,
  is_operator boolean not null default false,
  -- An end user belongs to one workspace, and is no member of it.
  workspace_id text collate "C" references workspaces,
  end_user_id text,
  check ((workspace_id is null) = (end_user_id is null))
);
create unique index users_by_email on users (lower(email));
create unique index users_by_end_user_id on users (workspace_id, end_user_id);

-- What one workspace calls a user. It outlives the membership, as the user's messages do.
create table profiles (
  workspace_id text collate "C" not null references workspaces,
  user_id text collate "C" not null references users,
  name text not null,
  primary key (user_id, workspace_id)
);
create index profiles_by_workspace on profiles (workspace_id);

create table members (
  id text collate "C" primary key,
  workspace_id text collate "C" not null references workspaces,
  user_id text collate "C" not null references users,
  role text not null check (role in ('OWNER', 'ADMIN', 'MEMBER')),
  created_at timestamptz(3) not null default now(),
  constraint members_once unique (user_id, workspace_id)
);
create index members_by_user on members (user_id, created_at, id);
create index members_by_workspace on members (workspace_id, created_at, id);

create table tokens (
  id text collate "C" primary key,
  hash text collate "C" not null unique,
  name text not null,
  user_id text collate "C" not null references users,
  -- Null: every workspace of its user.
  workspace_id text collate "C" references workspaces,
  -- The users who made it, other than its own. It acts with the lowest of all their roles.
  capped_by text[] not null default '{}',
  -- For an end user: the token that made it, the agents it may talk to, and whether it may approve.
  parent_id text collate "C" references tokens,
  agent_ids text[],
  can_approve boolean not null default false,
  read_only boolean not null default false,
  expires_at timestamptz(3),
  last_used_at timestamptz(3),
  revoked_at timestamptz(3),
  created_at timestamptz(3) not null default now()
);
create index tokens_by_user on tokens (user_id) where revoked_at is null;
create index tokens_by_workspace on tokens (workspace_id) where revoked_at is null;
create index tokens_by_parent on tokens (parent_id) where parent_id is not null;
create index tokens_of_end_users on tokens (expires_at) where agent_ids is not null;

-- How many operations nodes have claimed for a token in its current minute. A crash may forget it.
create unlogged table rate_windows (
  token_id text collate "C" primary key,
  ends_at timestamptz not null,
  claimed bigint not null
);

create table audit_entries (
  id text collate "C" primary key,
  workspace_id text collate "C" not null,
  actor_id text collate "C" not null,
  action text not null,
  target_id text collate "C",
  details json not null,
  created_at timestamptz(3) not null default now()
);
create index audit_entries_by_age on audit_entries (workspace_id, created_at, id);
