// The inline templates by which `StreamQueue` puts a command into a stream and records it.
#pragma once

#include "base/on_exit.hpp"
#include "core/backend.hpp"

namespace urchin {

[[gnu::always_inline]] inline uint64_t StreamQueue::record(Lane& lane, const Submission& submission,
                                                           bool isMarker, bool isOpenEnded,
                                                           bool succeeded,
                                                           RecentCommands::Position* covered) {
  const uint64_t number = ++lane.issued;
  RecentCommands& recent = *lane.recent;
  const Epoch epoch = now();
  const bool countsAsUse = submission.countsAsUse(isMarker);
  RecentCommands::Position after;
  if (succeeded) [[likely]] {
    after =
        recent.record(submission.reach, submission.reachesAnything(isMarker), isOpenEnded, epoch);
  } else {
    after = recent.record({}, true, isOpenEnded, epoch);
  }
  // Another thread's command that was recorded meanwhile may be behind this one in the stream.
  if (covered && after.commands == covered->commands + 1) *covered = after;
  if (countsAsUse) recent.noteUse(epoch);
  noteNewWork();
  return number;
}

[[gnu::always_inline]] inline void StreamQueue::handOverIfFull(Lane& lane) {
  if (lane.recent->takeHandOverRequest()) [[unlikely]]
    lanes_.handOverQuietly(lane, context().queues().work());
}

template <class Work>
[[gnu::always_inline]] inline Status StreamQueue::submitOnFastPath(Lane& lane,
                                                                   Submission& submission,
                                                                   Work work) {
  progress().beginWithoutTicket();
  const bool isOpenEnded = !submission.reach.isTransfer;
  if (isOpenEnded) lane.recent->beginOpenEnded();
  OnExit countFailure([&] {
    record(lane, submission, false, isOpenEnded, false);
    progress().end();
  });
  UR_TRY(work());
  countFailure.cancel();
  record(lane, submission, false, isOpenEnded, true);
  progress().end();
  handOverIfFull(lane);
  return {};
}

template <class Work>
[[gnu::always_inline]] inline Status StreamQueue::submitWithFastPath(Submission& submission,
                                                                     Work work) {
  Lane* lane = fastPathLane(submission);
  if (!lane) return submit(submission, work);
  Device::Scope scope;
  UR_TRY(scope.enter(device()));
  CommandEncoder encoder(self());
  encoder.enter(*lane->stream);
  UR_TRY(submitOnFastPath(*lane, submission,
                          [&]() __attribute__((always_inline)) { return work(encoder); }));
  MarkPtr none;
  return encoder.finish(none);
}

template <class Work>
[[gnu::noinline]] Status StreamQueue::submit(Submission& submission, Work work, Order order) {
  if (!Stream::kWaitsAcrossContexts && !submission.waits.empty())
    UR_TRY(submission.bridgeOtherContexts(context()));
  Device::Scope scope;
  UR_TRY(scope.enter(device()));
  CommandState pending{order};
  CommandEncoder encoder(self());
  const Progress::Ticket ticket = progress().begin(inOrder() || order.followsEarlier);
  Status status;
  try {
    status = beginCommand(submission, pending, encoder);
    if (status.ok()) status = work(encoder);
    if (status.ok()) status = encoder.finish(pending.end);
  } catch (...) {
    // Some of the work may be in the stream, and the counts must say so.
    if (pending.lane) record(*pending.lane, submission, false, pending.isOpenEnded, false);
    progress().end();
    throw;
  }
  return endCommand(submission, pending, encoder, ticket, std::move(status));
}

}  // namespace urchin
