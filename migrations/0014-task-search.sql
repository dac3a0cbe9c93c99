-- The index of `searchTasks`. A turn pays only for two small rows in the queue; workers do the rest a moment later.

create table task_search (
  task_id text collate "C" primary key references tasks on delete cascade,
  -- The entry of the queue that it was made for. It is replaced only for a higher one.
  entry bigint not null,
  created_at timestamptz(3) not null,
  -- Copies, so that a common word's many matches are filtered without reading their tasks and sessions.
  agent_id text collate "C" not null,
  owner_id text collate "C",
  visibility text not null,
  -- Null while the task is unfinished.
  ended_as text,
  terms tsvector not null
);
-- Every search reads the whole pending list, so it is kept short.
create index task_search_by_terms on task_search using gin (terms) with (gin_pending_list_limit = 512);

-- The tasks whose row above is missing or outdated. One task's entries are made under its session's lock, so their
-- numbers are in the order of their commits. Those of the backlog are not, and are negative.
create table task_search_queue (
  entry bigserial primary key,
  task_id text collate "C" not null,
  workspace_id text collate "C" not null
);

create function queue_task_for_search() returns trigger language plpgsql as $$
begin
  insert into task_search_queue (task_id, workspace_id) values (new.id, new.workspace_id);
  return null;
end $$;
create trigger queue_for_search after insert or update of completed_at on tasks
  for each row execute function queue_task_for_search();

create function queue_session_for_search() returns trigger language plpgsql as $$
begin
  insert into task_search_queue (task_id, workspace_id)
    select id, workspace_id from tasks where session_id = new.id order by queued_sequence;
  return null;
end $$;
create trigger queue_for_search after update of visibility on sessions
  for each row when (old.visibility <> new.visibility) execute function queue_session_for_search();

-- One row. The tasks with a lower id are older than the triggers and have yet to be queued. Null once none is left.
create table task_search_backlog (below_id text collate "C");
insert into task_search_backlog select max(id) || '+' from tasks;
