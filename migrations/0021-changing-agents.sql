-- Drafts, and turns that run on one.
alter table agent_versions add column is_draft boolean not null default false;
alter table tasks
  add column follows_version boolean not null default false,
  -- The sequence of the latest steering message, until a response has been given with it in view.
  add column steered_at integer,
  add column trace json;
create index tasks_by_version on tasks (agent_version_id, completed_at)
  where completed_at is not null and agent_version_id is not null and source <> 'EVAL';

-- The sequence of the event that removed it. Null for one that was removed before this was kept.
alter table messages add column removed_at integer;

-- Copies of sessions: forks, eval cases and the sessions in which evals run them.
alter table sessions
  -- Whose conversation was copied. The copy is erased with them.
  add column subject_id text collate "C",
  -- The eval or the eval case that it belongs to. No list shows such a session.
  add column kept_for text collate "C";
create index sessions_by_subject on sessions (subject_id) where subject_id is not null;

-- A copy borrows its source's images, and inherits them when that is deleted.
create table blob_loans (
  borrower_id text collate "C" not null,
  blob_id text collate "C" not null,
  primary key (borrower_id, blob_id)
);
create index blob_loans_by_blob on blob_loans (blob_id);

drop trigger queue_for_search on tasks;
create trigger queue_for_search after insert or update of completed_at on tasks
  for each row when (new.source <> 'EVAL') execute function queue_task_for_search();

-- What rebuilding a request needs beside the messages, each distinct value once for an agent or a session.
create table request_parts (
  owner_id text collate "C" not null,
  hash text collate "C" not null,
  value json not null,
  primary key (owner_id, hash)
);
alter table context_builds add column recipe json;

create table feedback (
  id text collate "C" primary key,
  workspace_id text collate "C" not null,
  agent_id text collate "C" not null,
  agent_version_id text collate "C",
  session_id text collate "C" not null,
  message_id text collate "C" not null references messages on delete cascade,
  author_id text collate "C" not null references users on delete cascade,
  rating text not null check (rating in ('UP', 'DOWN')),
  comment text,
  created_at timestamptz(3) not null default clock_timestamp(),
  unique (message_id, author_id)
);
create index feedback_by_age on feedback (workspace_id, created_at, id);
create index feedback_by_version on feedback (agent_version_id);
create index feedback_by_author on feedback (author_id);

create table eval_cases (
  id text collate "C" primary key,
  workspace_id text collate "C" not null,
  agent_id text collate "C" not null references agents on delete cascade,
  name text not null,
  prompt text not null,
  checks json not null,
  -- These two are null unless it has a conversation: the copy, and the sequence there of the message to answer.
  session_id text collate "C",
  asked_at integer,
  -- These are null unless it was copied from a task.
  source_task_id text collate "C",
  subject_id text collate "C",
  requester json,
  tools json,
  created_at timestamptz(3) not null default clock_timestamp(),
  constraint eval_cases_by_name unique (agent_id, name)
);
create index eval_cases_by_subject on eval_cases (subject_id) where subject_id is not null;

create table evals (
  id text collate "C" primary key,
  workspace_id text collate "C" not null,
  agent_id text collate "C" not null references agents on delete cascade,
  agent_version_id text collate "C" not null,
  judge_model text not null,
  starter json not null,
  created_at timestamptz(3) not null default clock_timestamp(),
  finished_at timestamptz(3)
);
create index evals_by_version on evals (agent_version_id, created_at);
create index evals_unfinished on evals (workspace_id) where finished_at is null;

create table eval_results (
  eval_id text collate "C" not null references evals on delete cascade,
  number integer not null,
  case_id text collate "C" not null,
  subject_id text collate "C",
  name text not null,
  checks json not null,
  state text not null check (state in ('WAITING', 'ANSWERING', 'JUDGING', 'DONE')),
  task_id text collate "C",
  judge_task_id text collate "C",
  passed boolean,
  error text,
  failures text[] not null,
  primary key (eval_id, number)
);
create index eval_results_by_subject on eval_results (subject_id) where subject_id is not null;
