// A native command calls a function of the application before it returns. libsycl runs host tasks
// that way, and expects their exceptions to propagate out of the call unchanged.
#pragma once

#include <exception>

#include "core/backend.hpp"

namespace urchin::abi {

/// Carries the application's exception to the entry point, which rethrows it.
struct ApplicationException {
  std::exception_ptr thrown;
};

/// Wraps the application's function. An exception is stored until the native command has been
/// submitted in full, so that whatever the function enqueued before it threw is ordered correctly.
template <class... Given>
class NativeFunction {
 public:
  NativeFunction(void (*function)(Given..., void*), void* data)
      : function_(function), data_(data) {}

  static void call(Given... given, void* object) {
    auto& self = *static_cast<NativeFunction*>(object);
    try {
      self.function_(given..., self.data_);
    } catch (...) {
      self.thrown_ = std::current_exception();
      // An exception from another language cannot be stored, so it becomes a result code.
      if (!self.thrown_) throw;
    }
  }

  /// Returns `status`, or rethrows the stored exception if there is one.
  Status rethrowIfThrown(Status status) const {
    if (!thrown_) return status;
    if (Adapter::instance().isUnderOurLoader()) throw ApplicationException{thrown_};
    // Intel's loader would swallow the exception and report success. Thrown without the wrapper, it
    // is turned into a result code by our entry point.
    std::rethrow_exception(thrown_);
  }

 private:
  void (*function_)(Given..., void*);
  void* data_;
  std::exception_ptr thrown_;
};

inline Status enqueueNativeCommand(Queue& queue, ur_exp_enqueue_native_command_function_t function,
                                   void* data, Handles<Mem> buffers,
                                   const ur_exp_enqueue_native_command_properties_t* properties,
                                   Submission& submission) {
  using Function = NativeFunction<ur_queue_handle_t>;
  Function native(function, data);
  return native.rethrowIfThrown(
      queue.runNative(Function::call, &native, buffers, properties, submission));
}

inline Status recordNativeCommand(CommandBuffer& buffer,
                                  ur_exp_command_buffer_native_command_function_t function,
                                  void* data, CommandBuffer* child, Recording& recording) {
  using Function = NativeFunction<>;
  Function native(function, data);
  return native.rethrowIfThrown(buffer.addNative(Function::call, &native, child, recording));
}

}  // namespace urchin::abi
