-- Not jsonb, which would reorder the keys.
alter table skills add column front_matter json not null default '{}';
