/** The functions that a query may call. None changes anything, sleeps, or reads a table, file or setting by name. */
export const FUNCTIONS = new Set(
  `count sum avg min max bool_and bool_or every string_agg array_agg json_agg jsonb_agg json_object_agg jsonb_object_agg
  stddev stddev_pop stddev_samp variance var_pop var_samp corr covar_pop covar_samp regr_slope regr_intercept regr_r2
  percentile_cont percentile_disc mode any_value row_number rank dense_rank percent_rank cume_dist ntile lag lead
  first_value last_value nth_value abs ceil ceiling floor round trunc sign mod div power sqrt cbrt exp ln log log10 pi
  random width_bucket sin cos tan asin acos atan atan2 radians degrees lower upper initcap length char_length character_length octet_length
  concat concat_ws left right substr substring position strpos overlay replace translate btrim ltrim rtrim lpad rpad
  repeat reverse split_part starts_with format md5 ascii chr encode decode normalize like_escape similar_to_escape
  regexp_match regexp_matches regexp_replace regexp_split_to_array regexp_split_to_table regexp_count regexp_like
  regexp_substr string_to_array to_char to_number to_date to_timestamp now age date date_trunc date_part date_bin extract
  timezone make_date make_time make_timestamp make_interval justify_interval overlaps isfinite generate_series unnest
  cardinality array_length array_position array_to_string array_append array_cat array_remove isempty daterange tsrange
  tstzrange numrange int4range to_json to_jsonb row_to_json json_build_object jsonb_build_object json_build_array
  jsonb_build_array json_array_length jsonb_array_length json_array_elements jsonb_array_elements json_array_elements_text
  jsonb_array_elements_text json_each jsonb_each json_each_text jsonb_each_text json_object_keys jsonb_object_keys
  json_extract_path_text jsonb_extract_path_text json_typeof jsonb_typeof jsonb_pretty jsonb_path_query jsonb_path_exists
  to_tsvector to_tsquery plainto_tsquery websearch_to_tsquery ts_rank
  regexp_instr array_upper array_lower to_hex quote_literal justify_days justify_hours gcd lcm bit_and bit_or
  jsonb_path_query_first jsonb_path_query_array jsonb_strip_nulls generate_subscripts num_nulls num_nonnulls`.split(
    /\s+/,
  ),
);
