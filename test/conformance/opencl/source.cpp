#include "opencl/source.h"

#include "opencl/native.h"

namespace conformance {

Program adoptSource(ur_context_handle_t context, std::string_view source) {
  const char* text = source.data();
  const size_t length = source.size();
  cl_program native = create(clCreateProgramWithSource, nativeOf(context), 1, &text, &length);
  const ur_program_native_properties_t owned{UR_STRUCTURE_TYPE_PROGRAM_NATIVE_PROPERTIES, nullptr,
                                             true};
  Program program;
  MUST(urProgramCreateWithNativeHandle(toHandle(native), context, &owned, program.out()));
  return program;
}

}  // namespace conformance
