title: Dynamic linking
feature: dynamic_link

flags:
  ur_exp_program_flags_t:
    bits:
      ALLOW_UNRESOLVED_SYMBOLS: 0

functions:
  urProgramDynamicLinkExp:
    doc: Resolves built programs' imports against each other.
    params:
      - ur_context_handle_t hContext
      - uint32_t count
      - const ur_program_handle_t *phPrograms: count(count)
