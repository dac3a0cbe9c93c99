create table http_tools (
  id text collate "C" primary key,
  workspace_id text collate "C" not null references workspaces on delete cascade,
  name text collate "C" not null,
  description text not null,
  input_schema json not null,
  url text not null,
  read_only boolean not null,
  idempotent boolean not null,
  timeout_seconds integer not null,
  sealed_secret text not null,
  sealed_old_secret text,
  old_secret_ends_at timestamptz,
  updated_at timestamptz(3) not null default now(),
  constraint http_tools_by_name unique (workspace_id, name)
);

alter table agent_versions add column tool_policies json not null default '[]';

alter table messages
  -- Its tool was idempotent when the call started, so the call may start again.
  add column idempotent boolean,
  -- Whoever approved the call could have done so under a policy that asks for staff.
  add column staff_approved boolean;
create index messages_awaiting_approval on messages (created_at, id) where awaiting = 'APPROVAL';
