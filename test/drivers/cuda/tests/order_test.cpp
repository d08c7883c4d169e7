// When and in which order work runs.
#include <thread>

#include "fixture.hpp"

namespace {

using Order = StandIn;

TEST_F(Order, ShowsAMissingDependencyButHonoursAnEvent) {
  CUstream other = newStream();
  CUevent event = newEvent();
  auto overtakings = [&](bool waits) {
    int count = 0;
    for (int round = 0; round < 40; ++round) {
      OK(cuMemsetD32Async(memory, 1, 1, other));
      OK(cuEventRecord(event, other));
      OK(cuStreamWaitEvent(stream, waits ? event : newEvent(), 0));
      OK(cuMemsetD32Async(memory, 2, 1, stream));
      OK(cuCtxSynchronize());
      count += read(memory) == 1;
    }
    return count;
  };
  EXPECT_GT(overtakings(false), 10);
  EXPECT_EQ(overtakings(true), 0);
}

TEST_F(Order, MakesBlockingStreamsTakeTurnsWithTheLegacyOne) {
  CUstream blocking = newStream(CU_STREAM_DEFAULT);
  Gate gate(blocking);
  FAILS(cuStreamQuery(nullptr), NOT_READY);
  OK(cuMemsetD32Async(memory, 1, 1, nullptr));
  OK(cuMemsetD32Async(memory, 2, 1, blocking));
  EXPECT_TRUE(reaches(memory));
  OK(gate.openAndWait());
  EXPECT_EQ(read(memory), 2u);
}

TEST_F(Order, ProgressesUnderPollingAndBesideASpinningKernel) {
  CUstream other = newStream();
  OK(cuMemsetD32Async(memory, 5, 1, other));
  OK(launch("spin", stream, memory, 5));
  while (cuStreamQuery(stream) == CUDA_ERROR_NOT_READY) std::this_thread::yield();
  OK(launch("spin", stream, memory, 6));
  OK(cuMemsetD32Async(memory, 6, 1, other));
  OK(cuStreamSynchronize(stream));
}

TEST_F(Order, CapturesAPageableSourceAtTheCall) {
  Gate gate(stream);
  unsigned value = 1;
  OK(cuMemcpyAsync(memory, addressOf(&value), sizeof value, stream));
  value = 2;
  OK(gate.openAndWait());
  EXPECT_EQ(read(memory), value - 1);
}

TEST_F(Order, BarsCallsFromHostFunctions) {
  OK(cuLaunchHostFunc(stream, [](void*) { FAILS(cuCtxSynchronize(), NOT_PERMITTED); }, nullptr));
  OK(cuStreamSynchronize(stream));
}

TEST_F(Order, TimesEvents) {
  CUevent start = newEvent(), end = newEvent(), untimed = newEvent(CU_EVENT_DISABLE_TIMING);
  float milliseconds = 0;
  OK(cuEventQuery(start));
  FAILS(cuEventElapsedTime(&milliseconds, start, end), INVALID_HANDLE);
  OK(cuEventRecord(start, stream));
  OK(cuEventSynchronize(start));
  Gate gate(stream);
  OK(cuEventRecord(end, stream));
  OK(cuEventRecord(untimed, stream));
  FAILS(cuEventElapsedTime(&milliseconds, start, end), NOT_READY);
  cudaStandInAdvanceClock(3'600'000'000'000);
  OK(gate.openAndWait());
  FAILS(cuEventElapsedTime(&milliseconds, start, untimed), INVALID_HANDLE);
  OK(cuEventElapsedTime(&milliseconds, end, start));
  EXPECT_LE(milliseconds, -3.6e6F);
}

TEST_F(Order, RunsGraphsAsTheyWereAtTheLaunch) {
  CUgraph graph = nullptr, child = nullptr;
  CUgraphNode nodes[3];
  CUgraphExec exec = nullptr;
  OK(cuGraphCreate(&graph, 0));
  OK(cuGraphCreate(&child, 0));
  CUDA_MEMSET_NODE_PARAMS fill{memory, 0, 9, 4, 2, 1};
  OK(cuGraphAddMemsetNode(&nodes[0], child, nullptr, 0, &fill, context));
  OK(cuGraphAddChildGraphNode(&nodes[1], graph, nullptr, 0, child));
  FAILS(cuGraphAddEmptyNode(&nodes[2], graph, &nodes[0], 1), INVALID_VALUE);
  OK(cuGraphDestroy(child));
  unsigned value = 1;
  void* arguments[] = {&memory, &value};
  CUDA_KERNEL_NODE_PARAMS kernel{function("store"), 1, 1, 1, 1, 1, 1, 0, arguments};
  OK(cuGraphAddKernelNode(&nodes[2], graph, &nodes[1], 1, &kernel));
  OK(cuGraphInstantiateWithFlags(&exec, graph, 0));

  Gate gate(stream);
  OK(cuGraphLaunch(exec, stream));
  value = 2;
  OK(cuGraphExecKernelNodeSetParams(exec, nodes[2], &kernel));
  CUstream other = newStream();
  OK(cuGraphLaunch(exec, other));
  value = 3;
  OK(cuGraphExecKernelNodeSetParams(exec, nodes[2], &kernel));
  OK(cuGraphDestroy(graph));
  FAILS(cuGraphExecKernelNodeSetParams(exec, nodes[2], &kernel), INVALID_VALUE);
  OK(cuGraphExecDestroy(exec));
  std::this_thread::sleep_for(std::chrono::milliseconds(10));
  FAILS(cuStreamQuery(other), NOT_READY);
  OK(gate.openAndWait());
  OK(cuStreamSynchronize(other));
  EXPECT_EQ(read(memory), 2u);
  EXPECT_EQ(read(memory + 4), 9u);
}

}  // namespace
