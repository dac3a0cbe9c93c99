alter table agent_versions add column fallback_models text[] not null default '{}';

alter table tasks
  -- The fallback that is answering, while it is not the task's own model.
  add column fallback_model text,
  -- A queued task with this is not admitted until that model is worth trying again.
  add column held_for_model text,
  -- Since when no model has answered it.
  add column held_since timestamptz(3),
  -- The provider asked for no call before this.
  add column held_until timestamptz(3);
create index tasks_held_by_model on tasks (held_for_model, held_since) where held_for_model is not null;
create index tasks_held_by_agent on tasks (agent_id) where held_for_model is not null;

alter table usage_records
  -- A call to an embedding model belongs to none of these.
  alter column agent_id drop not null,
  alter column user_id drop not null,
  alter column session_id drop not null,
  alter column task_id drop not null,
  add column web_searches integer not null default 0,
  -- What budgets count for a call with no price. It is in monthly_spend too.
  add column assumed_usd double precision;
