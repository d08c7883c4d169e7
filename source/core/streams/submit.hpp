#pragma once

#include "core/backend.hpp"

namespace urchin {

template <class Work>
Status StreamQueue::submit(Submission& submission, Work work, Order order) {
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
  return end(submission, pending, ticket, std::move(status));
}

}  // namespace urchin
