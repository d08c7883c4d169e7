#pragma once

#include <ur_api.h>

#include <cstdlib>
#include <iostream>
#include <source_location>

[[noreturn, gnu::cold]] inline void giveUp(int code, unsigned line) {
  std::cerr << "line " << line << " failed with " << code << "\n";
  std::exit(1);
}

/// For the result of a UR or an OpenCL call.
inline void must(int code, std::source_location where = std::source_location::current()) {
  if (code != 0) giveUp(code, where.line());
}

template <class Native, class Function, class... Arguments>
Native nativeOf(Function function, Arguments... arguments) {
  ur_native_handle_t handle = 0;
  must(function(arguments..., &handle));
  return reinterpret_cast<Native>(handle);
}
