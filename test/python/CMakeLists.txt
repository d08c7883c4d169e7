# A sanitized loader cannot be loaded into the system's Python.
if(URCHIN_SANITIZE)
  return()
endif()

urchin_pytest(activation diagnostics)
if(URCHIN_DPCTL_ROOT AND TARGET ur_adapter_opencl)
  urchin_pytest(dpctl)
  set_property(TEST python.dpctl APPEND PROPERTY ENVIRONMENT URCHIN_DPCTL_ROOT=${URCHIN_DPCTL_ROOT})
else()
  message(STATUS "No URCHIN_DPCTL_ROOT or no OpenCL adapter: python.dpctl is left out")
endif()
