-- Knowledge. Postings name their workspace and document by number, since there are hundreds for each document.

-- One for each workspace that has loaded a document. Its row lock puts the workspace's loads in a line.
create table knowledge_corpora (
  number integer generated always as identity primary key,
  workspace_id text collate "C" not null unique references workspaces on delete cascade,
  chunk_count integer not null default 0,
  total_length double precision not null default 0
);

create table knowledge_docs (
  id text collate "C" primary key,
  workspace_id text collate "C" not null,
  -- A new one for each version, so whatever was made from one number never changes.
  number integer generated always as identity unique,
  key text collate "C" not null,
  title text not null,
  summary text not null,
  tags text[] not null,
  content text not null,
  chars integer not null,
  hash text not null,
  -- The model that has been through all its chunks, or ''.
  embedded_with text collate "C" not null default '',
  updated_at timestamptz(3) not null default now(),
  constraint knowledge_docs_by_key unique (workspace_id, key)
);
create index knowledge_docs_by_model on knowledge_docs (embedded_with, workspace_id, number);

create table knowledge_chunks (
  doc integer not null,
  position integer not null,
  heading text,
  text text not null,
  length integer not null,
  -- Finds its postings, which spares them a second index.
  terms text[] collate "C" not null,
  primary key (doc, position)
);

create table knowledge_postings (
  corpus integer not null,
  doc integer not null,
  position integer not null,
  count smallint not null,
  -- Its chunk's.
  length smallint not null,
  term text collate "C" not null,
  primary key (corpus, term, doc, position) include (count, length)
);

create table knowledge_vectors (
  corpus integer not null,
  doc integer not null,
  position integer not null,
  model text collate "C" not null,
  -- Of length 1. Null if the model refused the chunk.
  vector real[],
  primary key (doc, position),
  foreign key (doc, position) references knowledge_chunks on delete cascade
);
create index knowledge_vectors_by_corpus on knowledge_vectors (corpus, model);
