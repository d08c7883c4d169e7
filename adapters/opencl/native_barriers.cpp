// By cl_khr_icd, a queue's first word points to the table through which the ICD loader calls the
// driver. A watched queue points to a copy of that table, whose entries for barriers also count.
#include "opencl/native_barriers.hpp"

#include <CL/cl_icd.h>

#include <atomic>
#include <mutex>

namespace urchin::cl {
namespace {

constinit std::atomic<uint64_t> barriers = 0;
constinit std::mutex watching;
/// The copy stays for good, since the application may keep a queue for longer than we do.
constinit const cl_icd_dispatch* driverTable = nullptr;
constinit cl_icd_dispatch countingTable{};
constinit bool isKnownToCount = false;

template <auto kEntry, class... Arguments>
cl_int CL_API_CALL counted(Arguments... arguments) {
  const cl_int code = (driverTable->*kEntry)(arguments...);
  if (code == CL_SUCCESS) ++barriers;
  return code;
}

template <auto kEntry>
void count() {
  if (countingTable.*kEntry) countingTable.*kEntry = counted<kEntry>;
}

}  // namespace

Result<bool> watchBarriers(cl_command_queue queue) {
  const std::lock_guard lock(watching);
  auto& table = *reinterpret_cast<const cl_icd_dispatch**>(queue);
  if (!driverTable) {
    driverTable = table;
    countingTable = *table;
    count<&cl_icd_dispatch::clEnqueueBarrierWithWaitList>();
    count<&cl_icd_dispatch::clEnqueueBarrier>();
    count<&cl_icd_dispatch::clEnqueueWaitForEvents>();
  }
  if (table != driverTable && table != &countingTable) return false;
  table = &countingTable;
  if (isKnownToCount) return true;
  // Later versions of cl_khr_icd let the loader use a table of its own.
  UR_TRY(CL_CALL(clEnqueueBarrierWithWaitList, queue, 0, nullptr, nullptr));
  return isKnownToCount = barriers != 0;
}

uint64_t watchedBarriers() { return barriers; }

}  // namespace urchin::cl
