#pragma once

#include <map>
#include <mutex>
#include <optional>

#include "cuda/driver.hpp"

namespace urchin::cu {

/// An entry point of a module.
struct EntryPoint {
  CUfunction native = nullptr;
  size_t maxThreadsPerBlock = 0;
  size_t registers = 0;
  size_t staticLocalBytes = 0;
  size_t privateBytes = 0;
  /// These are set on the function when a launch first needs them.
  mutable std::atomic<bool> allowsAllLocalMemory = false;
  mutable std::atomic<bool> allowsLargeClusters = false;
};

/// A kernel on one device.
struct Function {
  /// It lasts as long as the process.
  const char* name = nullptr;
  EntryPoint withoutOffset;
  /// The compiler's twin, whose last parameter is the global offset. A kernel that cannot see the
  /// offset has none.
  EntryPoint withOffset;
  /// The size of group that keeps the most threads running.
  size_t bestBlockSize = 0;
  /// Drivers before CUDA 12.4 do not tell.
  std::optional<std::vector<size_t>> parameterSizes;
};

/// A program as one device has loaded it.
class Module {
 public:
  explicit Module(Device& device) : device_(device) {}
  Module(const Module&) = delete;
  ~Module();

  Result<const Function*> function(const std::string& name);
  /// Without the twins.
  Result<std::vector<std::string>> kernelNames() const;

  CUmodule native = nullptr;

 private:
  Status read(const std::string& name, Function& function) const;

  Device& device_;
  std::mutex mutex_;
  std::map<std::string, Function> functions_;
};

}  // namespace urchin::cu
