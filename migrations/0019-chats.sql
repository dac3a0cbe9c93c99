-- The ids that a chat UI gives to its conversation and its messages, by which a resent history is recognised.

alter table sessions add column chat_id text;
create unique index sessions_by_chat_id on sessions (owner_id, agent_id, chat_id) where chat_id is not null;

alter table messages add column client_id text;
