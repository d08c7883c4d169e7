// The build, compile and link calls of release 2026.0 and later, which take flags.
#pragma once

#include "core/backend.hpp"

namespace urchin::abi {

/// Adds a note to a failed build that asked to allow unresolved symbols. The flag is not honoured,
/// because only urProgramDynamicLinkExp could resolve them later.
inline Status explainFlags(Status status, ur_exp_program_flags_t flags) {
  if (!(flags & UR_EXP_PROGRAM_FLAG_ALLOW_UNRESOLVED_SYMBOLS)) return status;
  return std::move(status).because(
      "unresolved symbols were to be allowed, but the {} adapter does not support dynamic linking",
      adapterIdentity.title);
}

inline Status buildWithFlags(Program& program, Handles<Device> devices,
                             ur_exp_program_flags_t flags, const char* options) {
  return explainFlags(program.build(devices, options), flags);
}

/// A compiled object may always have unresolved symbols.
inline Status compileWithFlags(Program& program, Handles<Device> devices, ur_exp_program_flags_t,
                               const char* options) {
  return program.compile(devices, options);
}

inline Status linkWithFlags(Context& context, Handles<Device> devices, ur_exp_program_flags_t flags,
                            Handles<Program> inputs, const char* options, Ref<Program>& linked) {
  return explainFlags(Program::link(context, devices, inputs, options, linked), flags);
}

}  // namespace urchin::abi
