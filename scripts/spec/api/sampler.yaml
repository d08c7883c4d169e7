title: Samplers

handles:
  ur_sampler_handle_t:
    object: Sampler

enums:
  ur_sampler_filter_mode_t:
    values:
      NEAREST: 0
      LINEAR: 1
  ur_sampler_addressing_mode_t:
    values:
      NONE: 0
      CLAMP_TO_EDGE: 1
      CLAMP: 2
      REPEAT: 3
      MIRRORED_REPEAT: 4
  ur_sampler_info_t:
    values:
      REFERENCE_COUNT: {value: 0, type: uint32_t}
      CONTEXT: {value: 1, type: ur_context_handle_t}
      NORMALIZED_COORDS: {value: 2, type: ur_bool_t}
      ADDRESSING_MODE: {value: 3, type: ur_sampler_addressing_mode_t}
      FILTER_MODE: {value: 4, type: ur_sampler_filter_mode_t}

structs:
  ur_sampler_desc_t:
    extends: ur_base_desc_t
    stype: 13
    fields:
      - bool normalizedCoords
      - ur_sampler_addressing_mode_t addressingMode
      - ur_sampler_filter_mode_t filterMode
  ur_sampler_native_properties_t:
    extends: ur_base_properties_t
    stype: 24
    fields:
      - bool isNativeHandleOwned:
        doc: Whether the new object takes over the caller's reference to the native handle.

functions:
  urSamplerCreate:
    calls: Sampler::create
    params:
      - ur_context_handle_t hContext
      - const ur_sampler_desc_t *pDesc
      - ur_sampler_handle_t *phSampler: out
    errors: [INVALID_CONTEXT, INVALID_VALUE, INVALID_OPERATION, OUT_OF_RESOURCES]

  urSamplerRetain:
    params:
      - ur_sampler_handle_t hSampler: retain
    errors: [INVALID_SAMPLER, OUT_OF_RESOURCES]

  urSamplerRelease:
    params:
      - ur_sampler_handle_t hSampler: release
    errors: [INVALID_SAMPLER, OUT_OF_RESOURCES]

  urSamplerGetInfo:
    calls: Sampler::query
    params:
      - ur_sampler_handle_t hSampler
      - query: ur_sampler_info_t
    errors: [UNSUPPORTED_ENUMERATION, INVALID_SAMPLER, OUT_OF_RESOURCES]

  urSamplerGetNativeHandle:
    calls: Sampler::exportNative
    params:
      - ur_sampler_handle_t hSampler
      - ur_native_handle_t *phNativeSampler: out
    errors: [UNSUPPORTED_FEATURE]

  urSamplerCreateWithNativeHandle:
    calls: Sampler::adopt
    params:
      - ur_native_handle_t hNativeSampler
      - ur_context_handle_t hContext
      - const ur_sampler_native_properties_t *pProperties: optional
      - ur_sampler_handle_t *phSampler: out
    errors: [UNSUPPORTED_FEATURE]
