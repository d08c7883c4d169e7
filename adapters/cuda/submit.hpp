#pragma once

#include "cuda/backend.hpp"

namespace urchin {

template <class Work>
Status Queue::submit(Submission& submission, Work work, cu::Order order) {
  CU_ENTER(device());
  Pending pending{order};
  const Progress::Ticket ticket = progress().begin(inOrder() || order.followsEarlier);
  Status status;
  try {
    status = begin(submission, pending);
    if (status.ok()) status = work(pending.lane->stream);
  } catch (...) {
    // Some of the work may be in the stream, and the counts must say so.
    if (pending.lane) ++pending.lane->issued;
    progress().end();
    throw;
  }
  return end(submission, pending, ticket, std::move(status));
}

}  // namespace urchin
