-- Whom a task's tools act for. Tasks that had ended before this column need none.
alter table tasks add principal json;
update tasks set principal = coalesce(
  (
    select json_build_object(
      'id', id, 'hash', hash, 'userId', user_id, 'cappedBy', capped_by, 'agentIds', agent_ids,
      'canApprove', can_approve, 'readOnly', read_only
    ) from tokens where id = tasks.token_id
  ),
  -- Only an end user's token is ever deleted, once it has expired.
  json_build_object(
    'id', token_id, 'hash', '', 'userId', requester_id, 'cappedBy', '{}'::text[], 'agentIds', array[agent_id],
    'canApprove', false, 'readOnly', false
  )
) where completed_at is null;
alter table tasks drop token_id;

-- The current run numbers its transactions and its batches of deltas apart, so that each is applied once.
alter table sessions rename run_writes to last_write;
alter table sessions add last_delta_batch integer not null default 0;

-- A user's message that was never answered and is too long for the model. Clients still see it.
alter table messages add left_out boolean not null default false;

-- A node of the first release can then accept no user's token, and fire no trigger.
alter table tokens rename last_used_at to used_at;
alter table audit_entries rename actor_id to user_id;

-- Marks the errors that tools have thrown, whose text end users may not read.
with thrown as (
  update messages as result set body = ('{"thrown":true,' || substr(ltrim(result.body::text), 2))::json
  from messages as call join tasks on tasks.id = call.task_id
  where call.kind = 'TOOL_USE' and call.status = 'ERROR' and call.repeatable is not null and tasks.runtime_id is null
    and result.id = call.result_id and result.body ->> 'text' !~ '^(Outcome unknown|Not run):'
  returning result.session_id, result.sequence
)
update events set data = ('{"thrown":true,' || substr(ltrim(data::text), 2))::json
from thrown
where events.session_id = thrown.session_id and events.sequence = thrown.sequence - 1 and type = 'ToolCallFinished';
