// A context on the rig's GPUs, through the public API alone, so that either runtime can serve it.
#pragma once

#include <ur_api.h>

#include <functional>
#include <source_location>
#include <string>
#include <vector>

#include "xe/fake_xe.h"

inline constexpr size_t kKibibyte = 1 << 10, kMebibyte = 1 << 20;
inline constexpr ur_queue_flags_t kOutOfOrder = UR_QUEUE_FLAG_OUT_OF_ORDER_EXEC_MODE_ENABLE;
inline constexpr ur_queue_flags_t kProfiling = UR_QUEUE_FLAG_PROFILING_ENABLE;

[[noreturn]] void throwFailure(const std::string& what, std::source_location where);

inline void check(ur_result_t result,
                  std::source_location where = std::source_location::current()) {
  if (result != UR_RESULT_SUCCESS) throwFailure("the call gave " + std::to_string(result), where);
}

/// The answer of one of the ur*GetInfo functions.
template <class Value, class Function, class Handle, class Query>
Value ask(Function function, Handle handle, Query query,
          std::source_location where = std::source_location::current()) {
  Value value{};
  check(function(handle, query, sizeof value, &value, nullptr), where);
  return value;
}

/// Holds every GPU of the backend that ONEAPI_DEVICE_SELECTOR names. What it makes lasts as long as
/// it does, unless the name of the function says otherwise.
class Gpu {
 public:
  Gpu();
  ~Gpu();
  Gpu(const Gpu&) = delete;
  Gpu& operator=(const Gpu&) = delete;

  ur_adapter_handle_t adapter = nullptr;
  std::vector<ur_device_handle_t> devices;
  /// The first, on which the queues and the memory are.
  ur_device_handle_t device = nullptr;
  ur_context_handle_t context = nullptr;

  static bool isOpenCl();

  ur_queue_handle_t makeQueue(ur_queue_flags_t flags = 0);
  /// One of those in kernels.cl.
  ur_kernel_handle_t makeKernel(const char* name);
  ur_program_handle_t program();
  void* deviceMemory(size_t size);
  void* hostMemory(size_t size);
  void* deviceMemoryToFree(size_t size) const;
  /// Gives a place for a command to put its event.
  ur_event_handle_t* newEvent();

  /// Has the action run in the destructor, before those of everything made so far.
  void atEnd(std::function<void()> action) { cleanups_.push_back(std::move(action)); }

 private:
  ur_program_handle_t program_ = nullptr;
  std::vector<ur_queue_handle_t> queues_;
  std::vector<std::function<void()>> cleanups_;
};
