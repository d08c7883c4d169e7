// Checks a launch and passes it to the adapter's queue. The code is inline because this is the
// hottest path.
#pragma once

#include "core/backend.hpp"

namespace urchin {

/// Whether the kernel can run with the range's work-group size. Core checks this because some
/// drivers run launches that the API says must be refused.
inline bool isValidGroup(const Kernel& kernel, const NdRange& range) {
  if (kernel.requiredGroup()[0] != 0 && range.group != kernel.requiredGroup()) return false;
  for (uint32_t i = 0; i < range.dimensions; ++i) {
    if (range.global[i] % range.group[i] != 0) return kernel.program().allowsUnevenGroups();
  }
  return true;
}

/// A launch must never give INVALID_VALUE: libsycl's handler for it divides by the local size,
/// which may be 0. This turns it into ADAPTER_SPECIFIC, for which libsycl shows our message.
[[gnu::cold]] Status withLaunchCode(Status status);
/// The failure for a range that `isValidGroup` has refused.
[[gnu::cold]] Status refuseGroup(const Kernel& kernel, const NdRange& range);
/// Adds the kernel's name, the range and the relevant device limits to a failed launch.
[[gnu::cold]] Status explain(Status failure, const Launch& launch, Device& device);

/// `setArguments()` runs under the kernel's lock.
template <class SetArguments>
[[gnu::always_inline]] inline Status enqueue(Queue& queue, Launch& launch, Submission& submission,
                                             SetArguments setArguments) {
  NdRange& range = launch.range;
  Kernel& kernel = *launch.kernel;
  if (range.empty()) [[unlikely]]
    return withLaunchCode(queue.marker(submission));
  if (!range.hasGroup() && kernel.requiredGroup()[0] != 0) range.group = kernel.requiredGroup();
  if (range.hasGroup() && !isValidGroup(kernel, range)) [[unlikely]]
    return refuseGroup(kernel, range);
  std::unique_lock lock(kernel.lock());
  if (Status status = setArguments(); !status.ok()) [[unlikely]]
    return withLaunchCode(std::move(status));
  submission.reach.kernel = &kernel;
  if (Status status = queue.launch(launch, submission); !status.ok()) [[unlikely]] {
    lock.unlock();
    return explain(withLaunchCode(std::move(status)), launch, queue.device());
  }
  lock.unlock();
  return {};
}

[[gnu::always_inline]] inline Status enqueue(Queue& queue, Launch& launch, Submission& submission) {
  return enqueue(queue, launch, submission, [] { return Status(); });
}

}  // namespace urchin
