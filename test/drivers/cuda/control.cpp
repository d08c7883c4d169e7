// The functions of stand_in.h.
#include <algorithm>

#include "memory.hpp"

namespace stand_in {
namespace {

/// Plain characters, as a thread's destructors may have run already.
using KeptText = std::array<char, 2048>;

const char* keep(KeptText& kept, std::string_view value) {
  kept[value.copy(kept.data(), kept.size() - 1)] = '\0';
  return kept.data();
}

}  // namespace
}  // namespace stand_in

using namespace stand_in;

uint64_t cudaStandInCalls(const char* name) {
  Locked locked;
  return the<Driver>().ledger.calls(name);
}

void cudaStandInResetCalls() {
  Locked locked;
  the<Driver>().ledger.resetCalls();
}

void cudaStandInFailNth(uint64_t nth, int result) {
  Locked locked;
  the<Driver>().ledger.fail(nullptr, nth, result);
}

void cudaStandInFailNext(const char* name, int result) {
  Locked locked;
  the<Driver>().ledger.fail(name, 1, result);
}

const char* cudaStandInFailedFunction() {
  thread_local KeptText kept;
  Locked locked;
  return keep(kept, the<Driver>().ledger.failedFunction());
}

uint64_t cudaStandInLive(CudaStandInKind kind) {
  Locked locked;
  const auto& space = the<AddressSpace>();
  if (kind == CUDA_STAND_IN_RESERVATIONS) return space.reservations.size();
  if (kind == CUDA_STAND_IN_ALLOCATIONS)
    return std::ranges::count_if(space.allocations, [](auto& entry) {
      return !entry.second->released && entry.second->kind != Allocation::Kind::Global;
    });
  return std::ranges::count_if(the<Handles>().live,
                               [&](auto& entry) { return entry.second->countedAs == kind; });
}

uint64_t cudaStandInMisuses() {
  Locked locked;
  return the<Driver>().misuses;
}

const char* cudaStandInLastMisuse() {
  thread_local KeptText kept;
  Locked locked;
  return keep(kept, the<Driver>().lastMisuse);
}

const char* cudaStandInLastFault() {
  thread_local KeptText kept;
  Locked locked;
  return keep(kept, the<Driver>().lastFault);
}

void cudaStandInClearFault() {
  Locked locked;
  cancelLostWork();
  for (auto& [handle, object] : the<Handles>().live)
    if (auto* context = dynamic_cast<Context*>(object.get())) context->fault = CUDA_SUCCESS;
  the<Driver>().lastFault.clear();
}

void cudaStandInAdvanceClock(uint64_t nanoseconds) { advanceClock(nanoseconds); }
