#pragma once

#include "base/on_exit.hpp"
#include "core/backend.hpp"

namespace urchin {

template <class Work>
[[gnu::always_inline]] inline Status StreamQueue::submitOften(Submission& submission, Work work) {
  Lane* lane = lanes_.sole();
  if (!lane || submission.wantsEvent || submission.blocking || !submission.waits.empty())
    return submit(submission, work);
  Device::Scope scope;
  UR_TRY(scope.enter(device()));
  Step step(self());
  step.enter(*lane->stream);
  progress().beginUnwatched();
  // Even after a failure, some of the work may be in the stream.
  const OnExit count([&] {
    ++lane->issued;
    progress().end();
  });
  UR_TRY(work(step));
  MarkPtr none;
  return step.finish(none);
}

template <class Work>
[[gnu::noinline]] Status StreamQueue::submit(Submission& submission, Work work, Order order) {
  Device::Scope scope;
  UR_TRY(scope.enter(device()));
  Pending pending{order};
  Step step(self());
  const Progress::Ticket ticket = progress().begin(inOrder() || order.followsEarlier);
  Status status;
  try {
    status = begin(submission, pending, step);
    if (status.ok()) status = work(step);
    if (status.ok()) status = step.finish(pending.end);
  } catch (...) {
    // Some of the work may be in the stream, and the counts must say so.
    if (pending.lane) ++pending.lane->issued;
    progress().end();
    throw;
  }
  return end(submission, pending, step, ticket, std::move(status));
}

}  // namespace urchin
