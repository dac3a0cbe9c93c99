-- Messages hold references to these rows, which never change and are erased with their session.
create table images (
  id text collate "C" primary key,
  session_id text collate "C" not null,
  media_type text not null,
  width integer not null,
  height integer not null,
  bytes bytea not null
);
-- Image files are compressed already.
alter table images alter column bytes set storage external;
create index images_by_session on images (session_id);

-- Frames and segments are numbered from 1 within their session, with no gaps. They never change.
create table frames (
  id text collate "C" primary key,
  session_id text collate "C" not null,
  number integer not null,
  "timestamp" float8 not null,
  -- A reference to a row of images, as messages hold it.
  image json not null
);
create unique index frames_by_session on frames (session_id, number);
create index frames_by_time on frames (session_id, "timestamp");

create table transcript_segments (
  id text collate "C" primary key,
  session_id text collate "C" not null,
  number integer not null,
  start float8 not null,
  "end" float8 not null,
  text text not null,
  -- What it is searched by, each once.
  terms text[] collate "C" not null
);
create unique index transcript_segments_by_session on transcript_segments (session_id, number);

-- What an imported document held beside its messages.
create table imported_threads (
  session_id text collate "C" primary key,
  head json not null
);
