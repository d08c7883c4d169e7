# A sanitized loader cannot be loaded into the system's Python.
if(URCHIN_SANITIZE)
  return()
endif()

urchin_pytest(activation diagnostics)
if(URCHIN_DPCTL_ROOT AND TARGET ur_adapter_opencl)
  urchin_pytest(dpctl)
  set_property(TEST python.dpctl APPEND PROPERTY ENVIRONMENT URCHIN_DPCTL_ROOT=${URCHIN_DPCTL_ROOT})
  if(URCHIN_WHEELS_ROOT AND URCHIN_DPCPP_ROOT AND URCHIN_RELEASES STREQUAL all)
    urchin_pytest(releases clients)
    set_property(TEST python.releases python.clients APPEND PROPERTY
                 ENVIRONMENT URCHIN_DPCTL_ROOT=${URCHIN_DPCTL_ROOT})
  endif()
else()
  message(STATUS "No URCHIN_DPCTL_ROOT or no OpenCL adapter: python.dpctl is left out")
endif()
