# A sanitized loader cannot be preloaded into the system's programs.
if(NOT URCHIN_SANITIZE)
  urchin_pytest(config run trace)
  if(TARGET ur_adapter_opencl)
    urchin_pytest(doctor doctor_program info)
  endif()
endif()
