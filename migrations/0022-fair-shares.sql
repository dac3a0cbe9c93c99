alter table workspaces add column end_user_daily_budget_usd double precision;

-- What each end user has spent on the last day (UTC) on which they spent anything.
create table daily_spend (
  user_id text collate "C" primary key references users on delete cascade,
  day date not null,
  cost_usd double precision not null
);
insert into daily_spend
  select user_id, (now() at time zone 'UTC')::date, sum(coalesce(cost_usd, assumed_usd, 0))
  from usage_records join users on users.id = user_id
  where end_user_id is not null and usage_records.workspace_id in (select id from workspaces)
    and usage_records.created_at >= date_trunc('day', now(), 'UTC')
  group by user_id;

-- The most that a model call in flight may cost. It counts only while its run is open.
create table reservations (
  run_id text collate "C" primary key,
  workspace_id text collate "C" not null,
  -- The workspace, the user and the tasks whose caps it counts against.
  payer_ids text[] collate "C" not null,
  usd double precision not null
);
create index reservations_by_workspace on reservations (workspace_id);

-- Right for every task that can still run.
alter table tasks add column by_end_user boolean not null default false;
update tasks set by_end_user = true
  where completed_at is null and requester_id in (select id from users where end_user_id is not null);
