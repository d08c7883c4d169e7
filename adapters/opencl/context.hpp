#pragma once

#include "core/context.hpp"
#include "core/registry.hpp"
#include "opencl/extensions.hpp"

namespace urchin {

class Context final : public ContextBase, public cl::Wraps<cl_context> {
 public:
  Context(std::vector<Ref<Device>> devices, Context* twin, cl::Owned<cl_context> native);
  ~Context();

  static Status create(Handles<Device> devices, const ur_context_properties_t* properties,
                       Ref<Context>& context);
  static Status adopt(ur_native_handle_t handle, Adapter& adapter, Handles<Device> devices,
                      const ur_context_native_properties_t* properties, Ref<Context>& context);

  Status exportNative(ur_native_handle_t& handle);

  const cl::Extensions& extensions() const { return extensions_; }

  Result<void*> allocateNative(const UsmRequest& request);
  Status freeNative(void* pointer);
  UsmAllocation findNative(const void* pointer) const;

  /// Keeps a queue until its work is done: Intel's CPU driver deadlocks if it is released sooner.
  void retire(cl::Owned<cl_command_queue> queue) noexcept;
  void releaseFinishedQueues();
  void awaitRetiredQueues();

 private:
  struct Retired {
    cl::Owned<cl_command_queue> queue;
    cl::Owned<cl_event> end;
  };

  const cl::Extensions& extensions_;
  std::mutex retiredMutex_;
  std::vector<Retired> retired_;
  Registration<Context> registration_;
};

}  // namespace urchin
