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
