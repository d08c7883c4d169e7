// Each job runs once for each of its driver calls, with that call failing. The job must then stop
// with an error that names the call, or get the right results; and it must leave nothing behind.
// The same goes for each of its host allocations, except that the job then carries on.
#include <set>
#include <thread>

#include "job.hpp"

namespace conformance {
namespace {

class SweepTest : public DoubleTest {
 protected:
  using Live = std::vector<uint64_t>;

  void TearDown() override {
    Job::disarm();
    DoubleTest::TearDown();
  }

  void sweep(void (*body)(Job&), std::initializer_list<Fault> faults) {
    const auto devices = enumerate<ur_device_handle_t>(urDeviceGet, platform, UR_DEVICE_TYPE_ALL);
    const auto run = [&](Fault fault) {
      bool finished = true;
      try {
        Job job(adapter, devices);
        job.fault = fault;
        job.arm();
        body(job);
      } catch (const Stopped&) {
        finished = false;
      }
      std::string function = fault.kind == Fault::Kind::Driver ? theDouble().failedFunction()
                             : hostMemory.failed               ? "a host allocation"
                                                               : "";
      Job::disarm();
      EXPECT_TRUE(finished || fault.nth != 0);
      // This ends a context that had to wait for its work.
      makeContext(devices);
      return function;
    };
    const int earlier = complaints();
    const uint64_t contexts = live()[0];
    run({});
    settleCaches(devices);
    settleUntil([&] { return live()[0] <= contexts || !theDouble().makesContexts; });
    stockStreams();
    const Live before = live();
    for (Fault fault : faults) {
      for (fault.nth = 1; complaints() == earlier; ++fault.nth) {
        SCOPED_TRACE(testing::Message()
                     << "fault " << fault.nth << " of kind " << static_cast<int>(fault.kind)
                     << " with result " << fault.result);
        const std::string function = run(fault);
        if (function.empty()) break;
        hit.insert(function);
        ++failures;
        EXPECT_EQ(settledTo(before), before) << "after a failure of " << function;
      }
    }
    // An event that has left the pool for good shows only when another takes its place.
    settleCaches(devices);
    EXPECT_EQ(settledTo(before), before);
  }

  /// Fills the devices' pools of events, and empties those of memory.
  void settleCaches(const std::vector<ur_device_handle_t>& devices) {
    const Context all = makeContext(devices);
    for (auto* each : devices) {
      for (const ur_queue_flags_t flags : Words{0, UR_QUEUE_FLAG_PROFILING_ENABLE}) {
        const Queue on = makeQueue(all, each, flags);
        std::vector<Event> events(1024);
        for (Event& event : events) MUST(urEnqueueEventsWait(on, 0, nullptr, event.out()));
        MUST(urQueueFinish(on));
      }
    }
    theDouble().failNext(theDouble().deviceAllocator, theDouble().outOfMemory);
    const Allocation afterExhaustion(all, device, UR_USM_TYPE_DEVICE, 1);
  }

  /// A context that was released with work running goes at a later call.
  void settleUntil(const std::function<bool()>& isSettled) {
    for (int tries = 0; tries < 2000 && !isSettled(); ++tries) {
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
      makeContext({device});
    }
  }

  /// Gives each device all the spare streams that it keeps.
  void stockStreams() {
    if (theDouble().spareStreams == 0) return;
    const auto devices = enumerate<ur_device_handle_t>(urDeviceGet, platform, UR_DEVICE_TYPE_ALL);
    const Context all = makeContext(devices);
    std::vector<Queue> queues;
    for (size_t i = 0; i < theDouble().spareStreams * devices.size(); ++i) {
      queues.push_back(makeQueue(all, devices[i % devices.size()]));
      MUST(urEnqueueEventsWait(queues.back(), 0, nullptr, nullptr));
      MUST(urQueueFinish(queues.back()));
    }
  }

  Live settledTo(const Live& wanted) {
    settleUntil([&] {
      stockStreams();
      return live() == wanted;
    });
    return live();
  }

  static int complaints() {
    return testing::UnitTest::GetInstance()->current_test_info()->result()->total_part_count();
  }

  static Live live() {
    Live counts(theDouble().kindsOfObject);
    for (size_t kind = 0; kind < counts.size(); ++kind)
      counts[kind] = theDouble().control<uint64_t(int)>("Live")(static_cast<int>(kind));
    return counts;
  }

  std::set<std::string> hit;
  size_t failures = 0;
};
DEVICE_SUITE(FaultSweep, SweepTest);

TEST_P(FaultSweep, EachCallFailsInTurn) {
  std::set<std::string> missed = theDouble().functions;
  // How often the adapter polls depends on timing, so a call can slip between two numbers.
  for (int round = 0; round < 3 && !missed.empty() && !HasFailure(); ++round) {
    for (const auto& list : {jobs(), ownJobs()}) {
      for (const auto& [name, body] : list) {
        SCOPED_TRACE(name);
        sweep(body, {{.result = theDouble().unknown}, {.result = theDouble().outOfMemory}});
      }
    }
    std::erase_if(missed, [&](const std::string& name) {
      return hit.contains(name) || theDouble().outOfReach.contains(name);
    });
  }
  std::cout << failures << " failures of " << hit.size() << " functions were injected\n";
  if (HasFailure()) return;
  EXPECT_EQ(missed, std::set<std::string>());
}

TEST_P(FaultSweep, EachHostAllocationFailsInTurn) {
  findOurLibraries();
  for (const auto& list : {jobs(), ownJobs()}) {
    for (const auto& [name, body] : list) {
      SCOPED_TRACE(name);
      sweep(body, {{Fault::Kind::OneAllocation}, {Fault::Kind::AllAllocations}});
    }
  }
  std::cout << failures << " failures of host allocations were injected\n";
  EXPECT_GT(failures, 500u);
}

}  // namespace
}  // namespace conformance
