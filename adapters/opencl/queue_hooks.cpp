// By cl_khr_icd, a queue's first word points to the table through which the ICD loader calls the
// driver. A hooked queue points to a copy of that table, in which a few entries are ours.
#include "opencl/queue_hooks.hpp"

#include <CL/cl_icd.h>

#include <mutex>

#include "opencl/backend.hpp"

namespace urchin::cl {
namespace {

constinit std::mutex hooking;
constinit const cl_icd_dispatch* driverTable = nullptr;
/// It stays for good, since the application may keep a queue for longer than we do.
constinit cl_icd_dispatch hookedTable{};
constinit thread_local bool isOwnCall = false;

/// Calls `work` with the queue's lanes, if they are still there and the call is the application's.
template <class Work>
cl_int withLanes(cl_command_queue native, Work work) noexcept try {
  if (std::exchange(isOwnCall, false)) return CL_SUCCESS;
  const AdapterLog::Delivery delivery(adapterLog);
  const Ref<Queue> queue = Registration<Queue>::find(native);
  if (!queue || !queue->lanes() || queue->isLostToFork()) return CL_SUCCESS;
  const Status status = work(*queue->lanes());
  if (status.ok()) return CL_SUCCESS;
  return status.failure().nativeCode != 0 ? status.failure().nativeCode : CL_OUT_OF_RESOURCES;
} catch (...) {
  return CL_OUT_OF_HOST_MEMORY;
}

/// Around the driver's call for a marker or a barrier.
template <class Enqueue>
cl_int order(cl_command_queue queue, std::span<const cl_event> waits, bool isBarrier,
             Enqueue enqueue) {
  cl_int code = CL_SUCCESS;
  if (waits.empty()) code = withLanes(queue, [](Lanes& lanes) { return lanes.joinExported(); });
  if (code == CL_SUCCESS) code = enqueue();
  if (code != CL_SUCCESS || !isBarrier) return code;
  return withLanes(queue, [&](Lanes& lanes) { return lanes.followNativeBarrier(waits); });
}

template <auto kEntry, bool kIsBarrier>
cl_int CL_API_CALL withWaitList(cl_command_queue queue, cl_uint count, const cl_event* waits,
                                cl_event* event) {
  return order(queue, {waits, waits ? count : 0}, kIsBarrier,
               [&] { return (driverTable->*kEntry)(queue, count, waits, event); });
}

void fillHookedTable() {
  hookedTable = *driverTable;
  hookedTable.clFinish = [](cl_command_queue queue) {
    const cl_int code = withLanes(queue, [](Lanes& lanes) { return lanes.drain(); });
    return code != CL_SUCCESS ? code : driverTable->clFinish(queue);
  };
  hookedTable.clEnqueueMarkerWithWaitList =
      withWaitList<&cl_icd_dispatch::clEnqueueMarkerWithWaitList, false>;
  hookedTable.clEnqueueBarrierWithWaitList =
      withWaitList<&cl_icd_dispatch::clEnqueueBarrierWithWaitList, true>;
  // OpenCL 1.1's forms.
  hookedTable.clEnqueueMarker = [](cl_command_queue queue, cl_event* event) {
    return order(queue, {}, false, [&] { return driverTable->clEnqueueMarker(queue, event); });
  };
  hookedTable.clEnqueueBarrier = [](cl_command_queue queue) {
    return order(queue, {}, true, [&] { return driverTable->clEnqueueBarrier(queue); });
  };
  hookedTable.clEnqueueWaitForEvents = [](cl_command_queue queue, cl_uint count,
                                          const cl_event* waits) {
    return order(queue, {waits, waits ? count : 0}, true,
                 [&] { return driverTable->clEnqueueWaitForEvents(queue, count, waits); });
  };
}

}  // namespace

Result<bool> hookQueue(cl_command_queue queue) {
  auto& table = *reinterpret_cast<const cl_icd_dispatch**>(queue);
  if (const std::lock_guard lock(hooking); !driverTable) {
    driverTable = table;
    fillHookedTable();
  } else if (table != driverTable) {
    return false;
  }
  table = &hookedTable;
  // Later versions of cl_khr_icd let the loader use a table of its own.
  const OwnCall own;
  UR_TRY(CL_CALL(clFinish, queue));
  return !isOwnCall;
}

OwnCall::OwnCall() { isOwnCall = true; }
OwnCall::~OwnCall() { isOwnCall = false; }

}  // namespace urchin::cl
