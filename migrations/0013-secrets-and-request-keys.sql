-- A webhook's last secret signs beside the new one for a while.
alter table webhooks add column sealed_old_secret text, add column old_secret_ends_at timestamptz;

alter table webhooks add column updated_at timestamptz(3) not null default now();
alter table triggers add column updated_at timestamptz(3) not null default now();

-- The idempotency keys of recent mutations that made something other than a task.
create table request_keys (
  user_id text collate "C" not null references users on delete cascade,
  mutation text not null,
  key text not null,
  target_id text collate "C" not null,
  input_hash text,
  created_at timestamptz(3) not null default now(),
  primary key (user_id, mutation, key)
);
create index request_keys_by_age on request_keys (created_at);
