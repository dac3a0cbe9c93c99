-- A result that is the last block of a message is not stored again. This is that message's sequence.
alter table tasks add column result_at integer;

-- Tasks with their results. A column that is added to `tasks` must be added here.
create view whole_tasks as
select
  id, workspace_id, agent_id, session_id, source, requester_id, prompt, attached, output_schema, retry_of_id,
  parent_call_id, ancestor_ids, user_message_id, issue_key, idempotency_key, input_hash, metadata, priority, status,
  awaits_input, takes_slot, ready, job_id, job_attempt, runtime_id, model, iterations, run_count, lost_runs,
  output_json, stop_reason, error_code, error_message, queued_sequence, finished_sequence, deltas_pruned, created_at,
  updated_at, dispatched_at, started_at, completed_at, agent_version_id, principal, fallback_model, held_for_model,
  held_since, held_until, missing_servers, follows_version, steered_at, trace, by_end_user, result_at,
  case when result_at is null then result else (
    select body -> 'blocks' -> -1 ->> 'text' from messages where session_id = tasks.session_id and sequence = result_at
  ) end as result
from tasks;

-- How long a run waited for room under a budget, which does not count towards its task's time-out.
alter table runs add column waited_ms bigint;

-- Both search indexes take a smaller form. Workers fill that of tasks again.

truncate task_search;
drop index task_search_by_terms;
-- Terms with a space between them, as `search-terms.ts` writes them.
alter table task_search drop column terms, add column terms text collate "C" not null;
-- Its cost keeps the planner from working it out for every row. In SQL it would be inlined, and lose that.
create function task_terms(terms text) returns tsvector language plpgsql immutable strict cost 1000
  as $$ begin return array_to_tsvector(string_to_array(terms, ' ')); end $$;
-- Every search reads the whole pending list, so it is kept short.
create index task_search_by_terms on task_search using gin (task_terms(terms)) with (gin_pending_list_limit = 512);
update task_search_backlog set below_id = (select max(id) || '+' from tasks);

-- Each term as a number: the first four bytes of its MD5.
create function term_numbers(terms text[]) returns integer[] language sql immutable strict parallel safe
  return array(select ('x' || left(md5(term), 8))::bit(32)::integer from unnest(terms) as term);
alter table message_search alter column terms type integer[] using term_numbers(terms);
drop function term_numbers;
drop index message_search_by_owner;
create index message_search_by_owner on message_search (owner_id);

-- The steps of packed deltas, from `t20+43 ...` to the form that `packs.ts` describes.
update events set data = json_build_object(
  'messageId', data -> 'messageId',
  'from', data -> 'from',
  'steps', replace(regexp_replace(data ->> 'steps', '(\d+)\+(-?\d+) ?', '(\1)(\2)', 'g'), 't', '!')
) where type = 'PackedDeltas';
