// The codes in a plan. Each has its sentence in the message catalogue.

export type Params = Record<string, string | number>;

type WhyKept =
  | 'fits'
  | 'required'
  | 'as_sent'
  | 'stuffed'
  | 'ranked'
  | 'in_group'
  | 'chosen_by_model'
  | 'already_called'
  | 'condition_met'
  | 'with_its_tools';

type WhyShortened = 'extracted' | 'rewritten' | 'rows_omitted' | 'folded';

export const NO_ROOM = ['over_cap', 'over_window', 'held_for_others', 'older_than_dropped'] as const;

export const NOT_WANTED = [
  'ranked_too_low',
  'no_shared_words',
  'other_group',
  'not_chosen',
  'condition_unmet',
  'tools_absent',
  'summary_not_needed',
  'disabled',
] as const;

type WhyExcluded =
  | (typeof NO_ROOM)[number]
  | (typeof NOT_WANTED)[number]
  | 'over_result_max'
  | 'outside_sliding_window'
  | 'dropped'
  | 'superseded'
  | 'expired'
  | 'duplicate'
  | 'stale'
  | 'awaiting_model'
  | 'empty'
  | 'unknown_kind'
  | 'not_rendered';

export type Reason = WhyKept | WhyShortened | WhyExcluded;

type Obstacle =
  | 'fixed_over_window'
  | 'fixed_over_cap'
  | 'required_missing'
  | 'no_evidence'
  | 'selection_pending'
  | 'request_overflows';

type Caution =
  | 'no_thinking_reserve'
  | 'dates_without_now'
  | 'unused_variable'
  | 'bound_twice'
  | 'variable_set_by_engine'
  | 'unknown_metadata'
  | 'unknown_task'
  | 'ignored_fields'
  | 'neutralised'
  | 'helper_pending'
  | 'stale_summary'
  | 'no_tool_matches'
  | 'guidelines_in_system'
  | 'arguments_dropped'
  | 'unknown_role'
  | 'template_omits'
  | 'window_unstated'
  | 'server_truncates';

/** Each makes a count an estimate. */
export const UNSURE_COUNT = [
  'counted_as',
  'own_template',
  'log_incomplete',
  'images_estimated',
  'template_reads_clock',
  'tokenizers_differ',
  'own_renderer',
  'no_tokenizer_config',
] as const;

type AboutLog = 'older_behaviour' | 'credentials_dropped' | 'logged_error' | 'window_assumed' | 'count_differs';

type Fault =
  | 'window_overflow'
  | 'tools_dominate'
  | 'prompt_truncated'
  | 'long_context'
  | 'thinking_exhausted_output'
  | 'answer_truncated'
  | 'answer_in_reasoning'
  | 'stop_inside_thinking'
  | 'thinking_switch_ignored'
  | 'thinking_in_answer'
  | 'thinking_in_history'
  | 'bad_tool_arguments'
  | 'orphan_tool_message'
  | 'tool_call_in_content'
  | 'format_blocks_tools'
  | 'message_not_rendered'
  | 'unfilled_placeholder'
  | 'garbled_content'
  | 'escaped_unicode'
  | 'control_token_in_text'
  | 'duplicate_evidence'
  | 'boilerplate_heavy'
  | 'prefix_cache_broken'
  | 'repetition_loop'
  | 'bad_citation'
  | 'contamination';

type FactFate =
  | 'fact_absent'
  | 'fact_denied'
  | 'fact_not_sent'
  | 'fact_left_out'
  | 'fact_in_metadata'
  | 'fact_lost'
  | 'fact_cut'
  | 'fact_unused'
  | 'fact_sent';

export type NoticeCode = Obstacle | Caution | (typeof UNSURE_COUNT)[number] | AboutLog | Fault | FactFate;

export const OVERFLOW_STEPS = ['extract', 'compress', 'summarize', 'drop_turns'] as const;
export type OverflowStep = (typeof OVERFLOW_STEPS)[number];

export const HELPER_STEPS = ['classify', 'select_tools', 'select_guidelines', 'compress', 'summarize'] as const;
export type HelperStep = (typeof HELPER_STEPS)[number];

export const ENCODINGS = ['json', 'minified', 'yaml', 'schema_yaml'] as const;
export type Encoding = (typeof ENCODINGS)[number];

export const TASKS = ['greeting', 'factual', 'summary', 'coding', 'math', 'analysis', 'decision'] as const;
export type Task = (typeof TASKS)[number];
