-- One table for all stored bytes. An image's size in pixels stands in the references to it.
alter table images rename to blobs;
alter table blobs rename session_id to owner_id;
alter table blobs drop width, drop height;
alter index images_pkey rename to blobs_pkey;
alter index images_by_session rename to blobs_by_owner;

-- What a message holds becomes a list of typed parts. Values stay `json` throughout: the order of their keys is part
-- of the hash that signed thinking is bound to.

-- The parts for a list of attachments, or for the content of a message of a thread.json document.
create function migrating_spoken_parts(blocks json, origin text) returns json[] language sql immutable as $$
  select array(
    select json_strip_nulls(json_build_object(
      'origin', origin,
      'type', replace(block ->> 'type', 'image', 'frame'),
      'id', case when own then block -> 'id' end,
      'picked', case when own then block -> 'picked' end,
      'image', case when own then block -> 'image' end,
      'label', case when own then block -> 'label' when block ->> 'type' = 'image' then block -> 'frame_id'
        when block ->> 'type' = 'transcript' then block -> 'transcript_id' end,
      'timestamp', case when block ->> 'type' = 'image' then block -> 'timestamp' end,
      'start', case when block ->> 'type' = 'transcript' then block -> 'start' end,
      'end', case when block ->> 'type' = 'transcript' then block -> 'end' end,
      'text', case when block ->> 'type' <> 'image' then block -> 'text' end
    ))
    from json_array_elements(blocks) with ordinality as element(block, place),
      lateral (select block -> 'frame_id' is null and block -> 'transcript_id' is null and block ->> 'type' <> 'text') as kind(own)
    order by place
  )
$$;

-- One part, or none if the value is missing.
create function migrating_part(origin text, type text, key text, value json) returns json[] language sql immutable as $$
  select case when json_typeof(value) <> 'null' then array[json_build_object('origin', origin, 'type', type, key, value)] end
$$;

update messages set body = case
  when task_id is null then json_build_object(
    'authorId', null,
    'imported', body -> 'imported',
    'parts', migrating_spoken_parts(body -> 'imported' -> 'content', 'user')
  )
  else json_build_object(
    'authorId', body -> 'authorId',
    'parts', migrating_part('user', 'text', 'text', body -> 'text')
      || migrating_spoken_parts(body -> 'attachments', 'user')
      || migrating_part('application', 'pageContext', 'text', body -> 'pageContext')
      || migrating_part('application', 'outputSchema', 'schema', body -> 'outputSchema')
      || migrating_part('retrieval', 'passages', 'passages', body -> 'passages')
  )
end
where kind = 'USER';

update messages set body = json_build_object(
  'imported', body -> 'imported',
  'model', body -> 'model',
  'stopReason', null,
  'blocks', migrating_spoken_parts(body -> 'imported' -> 'content', null)
)
where kind = 'ASSISTANT' and task_id is null;

update messages set body = json_build_object(
  'toolUseId', body -> 'toolUseId',
  'text', body -> 'text',
  'isError', body -> 'isError',
  'parts', array(
    select json_build_object('origin', 'tool', 'type', 'image', 'image', image)
    from json_array_elements(body -> 'images') with ordinality as element(image, place) order by place
  )
)
where kind = 'TOOL_RESULT' and body -> 'images' is not null;

update tasks set attached = json_build_object(
  'parts', migrating_spoken_parts(attached -> 'blocks', 'user')
    || migrating_part('application', 'pageContext', 'text', to_json(page_context))
)
where attached is not null or page_context is not null;
alter table tasks drop page_context;

drop function migrating_spoken_parts, migrating_part;
