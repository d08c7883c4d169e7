// Copies of device USM that belongs to another GPU than the queue's. Intel's driver aborts on such
// a copy, so the data goes through host memory.
#include "base/on_exit.hpp"
#include "opencl/backend.hpp"

namespace urchin {

[[gnu::noinline]] Device* Queue::peerOwnerOf(const Address& address) {
  if (address.buffer) return nullptr;
  const UsmAllocation found = context().usm().find(address.pointer());
  const bool isPeer =
      found.type == UR_USM_TYPE_DEVICE && found.device && &found.device->root() != &device().root();
  return isPeer ? found.device : nullptr;
}

Status Queue::copyThroughHost(const Copy& copy, Submission& submission) {
  UR_TRY_ASSIGN(void* staging,
                context().usm().allocate({{UR_USM_TYPE_HOST, nullptr}, copy.bytes}, nullptr));
  OnExit freeNow([&] { context().usm().freeQuietly(staging); });
  Submission start{submission.command, submission.waits, true, false};
  UR_TRY(markerBehind(nullptr, start, false));
  Ref<Event> latest = start.event;
  // Each half of the copy runs on the GPU that owns its source or target.
  const auto copyAt = [&](const Address& end, const Copy& half) {
    Ref<Queue> queue(*this);
    if (Device* owner = peerOwnerOf(end)) UR_TRY(create(context(), *owner, nullptr, queue));
    Submission step{submission.command, {&latest, 1}, true, false};
    UR_TRY(enqueue(*queue, half, step));
    latest = std::move(step.event);
    return Status();
  };
  UR_TRY(copyAt(copy.from, {staging, copy.from, copy.bytes}));
  UR_TRY(copyAt(copy.to, {copy.to, staging, copy.bytes}));
  Submission end{submission.command, {&latest, 1}, submission.wantsEvent, submission.blocking};
  UR_TRY(marker(end));
  submission.event = std::move(end.event);
  if (submission.event) submission.event->startWith(*start.event);
  Submission after{submission.command, {&latest, 1}};
  if (context().usm().freeOn(*this, staging, after).ok()) freeNow.cancel();
  return {};
}

}  // namespace urchin
