-- A skill's text and files move into revisions, which never change, so that a version can name them as they were.
create table skill_revisions (
  id text collate "C" primary key,
  skill_id text collate "C" not null,
  workspace_id text collate "C" not null references workspaces on delete cascade,
  name text collate "C" not null,
  description text not null,
  -- Not jsonb, which would reorder the keys.
  front_matter json not null,
  content text not null
);
create index skill_revisions_by_workspace on skill_revisions (workspace_id);
insert into skill_revisions select id, id, workspace_id, name, description, front_matter, content from skills;

alter table skills add revision_id text collate "C", drop front_matter, drop content;
update skills set revision_id = id;
alter table skills alter revision_id set not null;
alter table skill_files rename skill_id to revision_id;
alter table skill_files drop constraint skill_files_skill_id_fkey,
  add foreign key (revision_id) references skill_revisions on delete cascade;

-- All that shapes a run. A row never changes.
create table agent_versions (
  id text collate "C" primary key,
  workspace_id text collate "C" not null,
  agent_id text collate "C" not null references agents on delete cascade,
  number integer not null,
  instructions text not null,
  model text,
  runtime_config json not null,
  tools text[] not null,
  write_policy text not null check (write_policy in ('DENY', 'ASK', 'ALLOW')),
  max_iterations integer not null,
  max_cost_usd double precision,
  timeout_seconds integer not null,
  input_timeout_seconds integer not null,
  -- Sorted.
  skill_revision_ids text[] collate "C" not null,
  note text,
  author_id text collate "C",
  created_at timestamptz(3) not null default clock_timestamp(),
  constraint agent_versions_by_number unique (agent_id, number)
);
create index agent_versions_by_skill on agent_versions using gin (skill_revision_ids);

insert into agent_versions
select 'ver' || substr(id, 4), workspace_id, id, 1, instructions, model, runtime_config, tools, write_policy,
  max_iterations, max_cost_usd, timeout_seconds, input_timeout_seconds,
  array(select skill_id from agent_skills where agent_id = agents.id order by 1), null, null, updated_at
from agents;

-- The published version.
alter table agents add version_id text collate "C",
  drop instructions, drop model, drop runtime_config, drop tools, drop write_policy, drop max_iterations,
  drop max_cost_usd, drop timeout_seconds, drop input_timeout_seconds;
update agents set version_id = 'ver' || substr(id, 4);
alter table agents alter version_id set not null;

-- Set by its first run. What a task that has already ended ran on is not known.
alter table tasks add agent_version_id text collate "C";
update tasks set agent_version_id = 'ver' || substr(agent_id, 4) where completed_at is null and run_count > 0;
