// The failure that urAdapterGetLastError reports.
#pragma once

#include <cstdint>
#include <string>

namespace urchin {

struct LastError {
  std::string message;
  int32_t nativeCode = 0;
};

/// The calling thread's last error. Unlike a `thread_local`, it is still valid in exit handlers.
LastError& lastErrorOfThread();

}  // namespace urchin
