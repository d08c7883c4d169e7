# A sanitized loader cannot be preloaded into the system's programs.
if(NOT URCHIN_SANITIZE)
  urchin_pytest(run)
endif()
