// What the server asks PostgreSQL's catalogue.

/** The tables that the names in $1 stand for, or all. The last column marks a partition or an extension's table. */
export const RELATIONS = `SELECT c.oid, c.oid::regclass, nspname, relname, pg_table_is_visible(c.oid), given,
    relispartition OR EXISTS (SELECT FROM pg_depend WHERE classid = 'pg_class'::regclass AND objid = c.oid AND deptype = 'e')
  FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace LEFT JOIN unnest($1::text[]) given ON c.oid = to_regclass(given)
  WHERE relkind IN ('r', 'p', 'v', 'm', 'f') AND ($1 IS NULL OR c.oid = ANY (ARRAY(SELECT to_regclass(unnest($1)))))`;

// A foreign key is shown only if it leads to a listed table, one of $2.
const COLUMNS = `SELECT attname AS name, quote_ident(attname) <> attname AS "isKeyword", col_description(c.oid, attnum) AS comment,
    coalesce((SELECT 'enum(' || string_agg(quote_literal(enumlabel), ',' ORDER BY enumsortorder) || ')' FROM pg_enum WHERE enumtypid = atttypid),
      regexp_replace(format_type(atttypid, NULL), '^(?:character varying|timestamp with(?:out)? time zone)$', t.typname)) AS type,
    (SELECT string_agg(CASE contype WHEN 'p' THEN 'pk' WHEN 'u' THEN 'unique' ELSE '-> ' || confrelid::regclass || '.' ||
        (SELECT quote_ident(f.attname) FROM pg_attribute f WHERE f.attrelid = confrelid AND f.attnum = confkey[array_position(conkey, a.attnum)]) END, ' ')
      FROM pg_constraint WHERE conrelid = c.oid AND attnum = ANY (conkey)
        AND (contype = 'p' OR (contype = 'u' AND cardinality(conkey) = 1) OR confrelid = ANY ($2::oid[]))) AS keys
  FROM pg_attribute a JOIN pg_type t ON t.oid = atttypid WHERE attrelid = c.oid AND attnum > 0 AND NOT attisdropped
    AND has_column_privilege(c.oid, attnum, 'SELECT') ORDER BY attnum`;

// A table's rows include those of its partitions and children. Each part also costs a lock, which counts as 400 kB.
const SIZE = `WITH RECURSIVE part(id) AS (SELECT c.oid UNION SELECT inhrelid FROM pg_inherits, part WHERE inhparent = id)
  SELECT sum(pg_relation_size(id) + 4e5) AS bytes, bool_and(relkind IN ('r', 'p', 'm') AND relispopulated) AS stored,
    sum(reltuples::bigint) FILTER (WHERE relkind <> 'p' AND reltuples > 0) AS estimate,
    bool_or(reltuples <= 0 AND pg_relation_size(id) > 0) AS unknown FROM part JOIN pg_class ON oid = id`;

/** The tables in $1, each as JSON. The smallest are marked to be counted, as far as that is cheap. */
export const DESCRIBE = `SELECT to_json(t) FROM (SELECT c.oid::regclass AS name, obj_description(c.oid, 'pg_class') AS comment,
    (SELECT coalesce(json_agg(one), '[]') FROM (${COLUMNS}) one) AS columns, coalesce(estimate, 0) AS estimate,
    readable AND stored AND bytes < 1e7 AND sum(bytes) OVER (ORDER BY bytes, c.oid) < 2e8 AS "isSmall",
    CASE WHEN NOT readable THEN 'the role may not read it' WHEN relkind = 'v' THEN 'view' WHEN unknown OR NOT stored THEN 'not counted' END AS size
  FROM pg_class c, LATERAL (${SIZE}) size,
    LATERAL (SELECT has_schema_privilege(relnamespace, 'USAGE') AND has_any_column_privilege(c.oid, 'SELECT') AS readable) rights
  WHERE c.oid = ANY ($1::oid[])) t ORDER BY name::text`;

// Code that someone added to the database may read any table. It can be reached under an allowed function's name, as an
// operator, as a cast, or as `row.name` where the row has no such column. A cast to a table's type or to a reg* type would
// tell of unlisted tables, and one to a domain runs its checks. Objects below number 16384 are PostgreSQL's own.
export const FORBIDDEN = `WITH calls AS (SELECT name FROM json_to_recordset($3) AS field(name name, "table" text)
    WHERE (SELECT attnum FROM pg_attribute WHERE attrelid = to_regclass("table") AND attname = name) IS NULL)
  SELECT 'The database''s own ' || what FROM (
      SELECT 'function ' || proname, oid FROM pg_proc WHERE proname = ANY ($1) AND pg_function_is_visible(oid)
      UNION ALL SELECT 'operator ' || oprname, oprcode::oid FROM pg_operator WHERE oid >= 16384 AND oprname = ANY ($2) AND pg_operator_is_visible(oid)
      UNION ALL SELECT 'cast to ' || casttarget::regtype, castfunc FROM pg_cast WHERE oid >= 16384
        AND ((SELECT ltrim(typname, '_') FROM pg_type WHERE oid = casttarget) = ANY ($4::text[] || $1::text[])
          OR (castcontext <> 'e' AND (SELECT provolatile FROM pg_proc WHERE oid = castfunc) <> 'i'))) reached(what, code)
    WHERE code >= 16384 AND NOT EXISTS (SELECT FROM pg_depend WHERE classid = 'pg_proc'::regclass AND objid = code AND deptype IN ('e', 'i'))
  UNION ALL SELECT 'The function ' || proname FROM pg_proc WHERE proname = ANY (ARRAY(TABLE calls)) AND pg_function_is_visible(oid)
    AND pronargs > 0 AND pronargs - pronargdefaults <= 1 AND NOT (oid < 16384 AND (provolatile = 'i' OR proname = ANY ($5)))
  UNION ALL SELECT 'The type ' || typname FROM pg_type t WHERE typname = ANY (ARRAY(TABLE calls)) AND (typname ~ '^_'
    OR (oid < 16384 AND typname ~ '^reg|^aclitem') OR (SELECT bool_or(conbin ~ 'funcid \\d{5}') FROM pg_constraint WHERE contypid = t.oid))
  UNION ALL SELECT 'The type ' || name FROM unnest($4::text[]) name WHERE name ~ '^_' OR (SELECT coalesce(bool_or(typtype IN ('c', 'd')
    OR (oid < 16384 AND typname ~ '^reg|^aclitem')), true) FROM pg_type WHERE typname = name::name)`;
