-- Files. Their bytes are in `blobs`, owned by the file, and uncompressed so that they can be read in slices.

alter table blobs alter column bytes set storage external;

create table files (
  id text collate "C" primary key,
  workspace_id text collate "C" not null,
  uploader_id text collate "C" not null,
  name text not null,
  media_type text not null,
  bytes integer not null,
  hash text not null,
  blob_id text collate "C" not null,
  -- For a file that a model may be given as it is.
  image json,
  -- As Markdown or plain text. A form feed ends each page of a PDF.
  text text not null,
  chars integer not null,
  -- What it takes of its uploader's quota.
  weight integer not null,
  -- Null once it has been used.
  expires_at timestamptz
);
create index files_by_uploader on files (uploader_id, hash);
create index files_by_workspace on files (workspace_id);
create index files_unused on files (expires_at) where expires_at is not null;

create table file_uses (
  file_id text collate "C" not null references files on delete cascade,
  session_id text collate "C" not null,
  primary key (session_id, file_id)
);
create index file_uses_by_file on file_uses (file_id);

-- Knowledge: who may find a document, where it came from, and its language.

alter table agent_versions add column knowledge_prefixes text[];

alter table knowledge_docs
  add column groups text[] not null default '{}',
  add column url text,
  add column file_id text collate "C" references files on delete set null,
  add column format text,
  -- Empty if it could not be told. Null until an older document has been indexed again.
  add column language text;
create index knowledge_docs_in_groups on knowledge_docs (workspace_id, number) where groups <> '{}';
create index knowledge_docs_by_file on knowledge_docs (file_id) where file_id is not null;
create index knowledge_docs_to_index on knowledge_docs (number) where language is null;

alter table knowledge_chunks add column page integer;

-- How many chunks hold each term, so that a search need not count the postings of common words.
create table knowledge_terms (
  corpus integer not null references knowledge_corpora on delete cascade,
  term text collate "C" not null,
  chunks integer not null,
  primary key (corpus, term)
) with (fillfactor = 80);
insert into knowledge_terms
  select corpus, term, count(*) from knowledge_postings where corpus in (select number from knowledge_corpora) group by 1, 2;

-- The languages that a workspace's documents and messages were indexed in. A query is stemmed in each.
create table search_languages (
  workspace_id text collate "C" not null references workspaces on delete cascade,
  language text not null,
  primary key (workspace_id, language)
);

-- Memory. A vector has one signed byte for each value. An empty `embedded_with` asks for one.

alter table sessions add column uses_memory boolean not null default false;

create table memories (
  id text collate "C" primary key,
  workspace_id text collate "C" not null references workspaces on delete cascade,
  user_id text collate "C" not null references users on delete cascade,
  text text not null,
  embedded_with text collate "C" default '',
  vector bytea,
  created_at timestamptz(3) not null default now(),
  updated_at timestamptz(3) not null default now()
);
create index memories_by_user on memories (user_id, workspace_id, created_at, id);
create index memories_to_embed on memories (id) where embedded_with = '';

create table message_search (
  id text collate "C" primary key references messages on delete cascade,
  workspace_id text collate "C" not null,
  session_id text collate "C" not null,
  owner_id text collate "C",
  -- The message with words that stands before it.
  previous_id text collate "C",
  length integer not null,
  -- With repeats.
  terms text[] collate "C" not null,
  embedded_with text collate "C",
  vector bytea
);
create index message_search_by_owner on message_search (owner_id, id);
create index message_search_by_previous on message_search (previous_id);
create index message_search_by_term on message_search using gin (terms);
create index message_search_to_embed on message_search (id) where embedded_with = '';
create index message_search_embedded on message_search (workspace_id, id) where vector is not null;

-- A turn pays only for these rows. Workers do the rest a moment later.
create table message_search_queue (id text collate "C" primary key, is_old boolean not null default false);

create function queue_message_for_search() returns trigger language plpgsql as $$
begin
  insert into message_search_queue (id) values (new.id) on conflict do nothing;
  return null;
end $$;
create trigger queue_for_search after insert on messages
  for each row when (new.kind in ('USER', 'ASSISTANT')) execute function queue_message_for_search();

-- One row. The messages with a lower id are older than the trigger and have yet to be queued. Null once none is left.
create table message_search_backlog (below_id text collate "C");
insert into message_search_backlog select max(id) || '+' from messages;
