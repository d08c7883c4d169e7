// By cl_khr_icd, a queue's first word points to the table through which the ICD loader calls the
// driver. A hooked queue, and the event of each marker in it, points to a copy of that table, in
// which a few entries are ours.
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

/// Calls `work` with the queue's lanes, if they are still there.
template <class Work>
cl_int withLanes(cl_command_queue native, Work work) noexcept try {
  const AdapterLog::Delivery delivery(adapterLog);
  const Ref<Queue> queue = Registration<Queue>::find(native);
  if (!queue || !queue->lanes() || queue->isLostToFork()) return CL_SUCCESS;
  const Status status = work(*queue->lanes());
  if (status.ok()) return CL_SUCCESS;
  return status.failure().nativeCode != 0 ? status.failure().nativeCode : CL_OUT_OF_RESOURCES;
} catch (...) {
  return CL_OUT_OF_HOST_MEMORY;
}

const cl_icd_dispatch*& tableOf(void* object) {
  return *static_cast<const cl_icd_dispatch**>(object);
}

/// Around the driver's call for a marker or a barrier. `event` is where that puts its event, or
/// null.
template <class Enqueue>
cl_int order(cl_command_queue queue, std::span<const cl_event> waits, bool isBarrier,
             const cl_event* event, Enqueue enqueue) {
  cl_int code = CL_SUCCESS;
  // Our own markers are enqueued under the lanes' lock.
  if (std::exchange(isOwnCall, false)) return enqueue();
  if (waits.empty()) code = withLanes(queue, [](Lanes& lanes) { return lanes.joinExported(); });
  if (code == CL_SUCCESS) code = enqueue();
  if (code != CL_SUCCESS) return code;
  return withLanes(queue, [&](Lanes& lanes) {
    // A thread that waits for the event is to work on the other lanes.
    if (event && lanes.noteNativeMarker(*event).ok()) tableOf(*event) = &hookedTable;
    return isBarrier ? lanes.followNativeBarrier(waits) : Status();
  });
}

template <auto kEntry, bool kIsBarrier>
cl_int CL_API_CALL withWaitList(cl_command_queue queue, cl_uint count, const cl_event* waits,
                                cl_event* event) {
  return order(queue, {waits, waits ? count : 0}, kIsBarrier, event,
               [&] { return (driverTable->*kEntry)(queue, count, waits, event); });
}

void fillHookedTable() {
  hookedTable = *driverTable;
  hookedTable.clFinish = [](cl_command_queue queue) {
    if (std::exchange(isOwnCall, false)) return driverTable->clFinish(queue);
    const cl_int code = withLanes(queue, [](Lanes& lanes) { return lanes.drain(); });
    return code != CL_SUCCESS ? code : driverTable->clFinish(queue);
  };
  hookedTable.clWaitForEvents = [](cl_uint count, const cl_event* events) {
    for (cl_event event : std::span(events, count)) {
      cl_command_queue queue = nullptr;
      if (!event || tableOf(event) != &hookedTable) continue;
      driverTable->clGetEventInfo(event, CL_EVENT_COMMAND_QUEUE, sizeof(void*),
                                  static_cast<void*>(&queue), nullptr);
      withLanes(queue, [&](Lanes& lanes) {
        lanes.workTowardsNativeMarker(event);
        return Status();
      });
    }
    return driverTable->clWaitForEvents(count, events);
  };
  hookedTable.clEnqueueMarkerWithWaitList =
      withWaitList<&cl_icd_dispatch::clEnqueueMarkerWithWaitList, false>;
  hookedTable.clEnqueueBarrierWithWaitList =
      withWaitList<&cl_icd_dispatch::clEnqueueBarrierWithWaitList, true>;
  // OpenCL 1.1's forms.
  hookedTable.clEnqueueMarker = [](cl_command_queue queue, cl_event* event) {
    return order(queue, {}, false, event,
                 [&] { return driverTable->clEnqueueMarker(queue, event); });
  };
  hookedTable.clEnqueueBarrier = [](cl_command_queue queue) {
    return order(queue, {}, true, nullptr, [&] { return driverTable->clEnqueueBarrier(queue); });
  };
  hookedTable.clEnqueueWaitForEvents = [](cl_command_queue queue, cl_uint count,
                                          const cl_event* waits) {
    return order(queue, {waits, waits ? count : 0}, true, nullptr,
                 [&] { return driverTable->clEnqueueWaitForEvents(queue, count, waits); });
  };
}

}  // namespace

Result<bool> hookQueue(cl_command_queue queue) {
  const cl_icd_dispatch*& table = tableOf(queue);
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
