// A loaded CUDA module, and the attributes of its kernels.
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
  /// Whether these attributes have been set on the CUfunction, which happens when a launch first
  /// needs them.
  mutable std::atomic<bool> allowsAllLocalMemory = false;
  mutable std::atomic<bool> allowsLargeClusters = false;
};

/// A kernel on one device.
struct Function {
  /// The text lasts as long as the process.
  const char* name = nullptr;
  EntryPoint withoutOffset;
  /// The compiler's second entry point, NAME_with_offset, whose last parameter is the global
  /// offset. Its `native` is null for a kernel that does not read the offset.
  EntryPoint withOffset;
  /// The block size that gives the highest occupancy.
  size_t bestBlockSize = 0;
  /// Has no value on drivers before CUDA 12.4, which cannot describe parameters.
  std::optional<std::vector<size_t>> parameterSizes;
};

/// A program as one device has loaded it.
class Module {
 public:
  explicit Module(Device& device) : device_(device) {}
  Module(const Module&) = delete;
  ~Module();

  /// Looks a kernel up on first use, and caches it.
  Result<const Function*> function(const std::string& name);
  /// Leaves out the NAME_with_offset entry points.
  Result<std::vector<std::string>> kernelNames() const;

  CUmodule native = nullptr;

 private:
  Status read(const std::string& name, Function& function) const;

  Device& device_;
  std::mutex mutex_;
  std::map<std::string, Function> functions_;
};

}  // namespace urchin::cu
