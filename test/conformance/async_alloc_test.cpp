#include "support/pool.h"

namespace conformance {
namespace {

class AsyncAllocTest : public RawUsmTest {
 protected:
  void SetUp() override {
    RawUsmTest::SetUp();
    requireAsyncAllocation(device);
    const DevicePool probe(context, device);
    void* memory = takeOn(queue, probe, 4096);
    page = std::max<size_t>(4096, reservedIn(probe));
    freeOn(queue, probe, memory);
  }

  static ur_result_t tryOn(ur_queue_handle_t on, ur_usm_pool_handle_t pool, size_t size,
                           void** out) {
    return urEnqueueUSMDeviceAllocExp(on, pool, size, nullptr, 0, nullptr, out, nullptr);
  }
  static void* takeOn(ur_queue_handle_t on, ur_usm_pool_handle_t pool, size_t size) {
    void* memory = nullptr;
    MUST(tryOn(on, pool, size, &memory));
    return memory;
  }
  static void freeOn(ur_queue_handle_t on, ur_usm_pool_handle_t pool, void* memory) {
    MUST(urEnqueueUSMFreeExp(on, pool, memory, 0, nullptr, nullptr));
  }

  // Takes some pages at once, and frees them all.
  void cycle(ur_usm_pool_handle_t pool, size_t pages) {
    std::vector<void*> blocks(pages);
    for (void*& block : blocks) block = takeOn(queue, pool, page);
    for (void* block : blocks) freeOn(queue, pool, block);
    MUST(urQueueFinish(queue));
  }

  static void set(ur_usm_pool_handle_t pool, ur_usm_pool_info_t name, size_t value) {
    MUST(urUSMPoolSetInfoExp(pool, name, &value, sizeof value));
  }

  ur_usm_pool_handle_t defaultPool() {
    ur_usm_pool_handle_t pool = nullptr;
    MUST(urUSMPoolGetDefaultDevicePoolExp(context, device, &pool));
    return pool;
  }
  ur_usm_pool_handle_t currentPool() {
    ur_usm_pool_handle_t pool = nullptr;
    MUST(urUSMPoolGetDevicePoolExp(context, device, &pool));
    return pool;
  }

  // NVIDIA does not say how its pools grow, trim or reuse. Its stand-in does so in a fixed way,
  // which shows that each call reaches the driver.
  bool isPredictable() const { return GetParam()->backend != UR_BACKEND_CUDA || isStandIn(device); }
  void expectReserved(size_t reserved, size_t predicted, size_t least) const {
    EXPECT_GE(reserved, least);
    EXPECT_TRUE(reserved == predicted || !isPredictable()) << reserved << ", not " << predicted;
  }

  // The step in which a pool grows. A driver's own pools take megabytes at a time.
  size_t page = 0;
};
DEVICE_SUITE(AsyncAlloc, AsyncAllocTest);

TEST_P(AsyncAlloc, KernelsUseEveryKind) {
  const std::map<ur_usm_type_t, std::pair<decltype(&urEnqueueUSMHostAllocExp), ur_command_t>> calls{
      {UR_USM_TYPE_HOST, {urEnqueueUSMHostAllocExp, UR_COMMAND_ENQUEUE_USM_HOST_ALLOC_EXP}},
      {UR_USM_TYPE_DEVICE, {urEnqueueUSMDeviceAllocExp, UR_COMMAND_ENQUEUE_USM_DEVICE_ALLOC_EXP}},
      {UR_USM_TYPE_SHARED, {urEnqueueUSMSharedAllocExp, UR_COMMAND_ENQUEUE_USM_SHARED_ALLOC_EXP}}};
  for (const ur_usm_type_t type : types) {
    SCOPED_TRACE(nameOf(type));
    const auto [call, command] = calls.at(type);
    void* memory = nullptr;
    Event made;
    MUST(call(queue, nullptr, kBytes, nullptr, 0, nullptr, &memory, made.out()));
    EXPECT_EQ(commandOf(made), command);
    EXPECT_EQ(typeOf(memory), type);
    write(memory, sequence(kCount));
    add(queue, memory, 3);
    Words result(kCount);
    MUST(urEnqueueUSMMemcpy(queue, false, result.data(), memory, kBytes, 0, nullptr, nullptr));
    Event freed;
    MUST(urEnqueueUSMFreeExp(queue, nullptr, memory, 0, nullptr, freed.out()));
    wait(freed);
    EXPECT_EQ(commandOf(freed), UR_COMMAND_ENQUEUE_USM_FREE_EXP);
    EXPECT_DATA(result, sequence(kCount, 3));
    EXPECT_EQ(typeOf(memory), UR_USM_TYPE_UNKNOWN);
  }
}

TEST_P(AsyncAlloc, BothCommandsObeyTheirWaitLists) {
  const Mem buffer = zeroBuffer();
  for (const ur_queue_flags_t flags : Words{0, UR_QUEUE_FLAG_OUT_OF_ORDER_EXEC_MODE_ENABLE}) {
    const Queue other = makeQueue(context, device, flags);
    void* memory = nullptr;
    Event done;
    Event earlier = fillSlowly(queue, buffer, 1);
    MUST(urEnqueueUSMDeviceAllocExp(other, nullptr, kBytes, nullptr, 1, earlier.list(), &memory,
                                    done.out()));
    wait(done);
    EXPECT_EQ(statusOf(earlier), UR_EVENT_STATUS_COMPLETE);
    earlier = fillSlowly(queue, memory, 1);
    MUST(urEnqueueUSMFreeExp(other, nullptr, memory, 1, earlier.list(), done.out()));
    wait(done);
    EXPECT_EQ(statusOf(earlier), UR_EVENT_STATUS_COMPLETE);
  }
}

TEST_P(AsyncAlloc, AnInOrderQueueReusesItsOwnBlockAndZeroesItInOrder) {
  const DevicePool pool(context, device, 0, 0, UR_USM_POOL_FLAG_ZERO_INITIALIZE_BLOCK);
  void* first = takeOn(queue, pool, kBytes);
  fillSlowly(queue, first, 7);
  Words before(kCount);
  MUST(urEnqueueUSMMemcpy(queue, false, before.data(), first, kBytes, 0, nullptr, nullptr));
  freeOn(queue, pool, first);
  void* second = takeOn(queue, pool, kBytes);
  EXPECT_TRUE(second == first || !isPredictable());
  EXPECT_DATA(read(second), Words(kCount));
  EXPECT_DATA(before, Words(kCount, 7));
  freeOn(queue, pool, second);
}

TEST_P(AsyncAlloc, LaterCommandsFollowTheZeroingOutOfOrder) {
  constexpr size_t kLarge = 8 << 20;
  const DevicePool pool(context, device, 0, 0, UR_USM_POOL_FLAG_ZERO_INITIALIZE_BLOCK);
  const Queue unordered = makeQueue(context, device, UR_QUEUE_FLAG_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  for (uint32_t round = 1; round <= 5; ++round) {
    auto* memory = static_cast<char*>(takeOn(unordered, pool, kLarge));
    char* last = memory + kLarge - kBytes;
    MUST(urEnqueueUSMFill(unordered, last, sizeof round, &round, kBytes, 0, nullptr, nullptr));
    MUST(urQueueFinish(unordered));
    EXPECT_DATA(read(last), Words(kCount, round));
    freeOn(unordered, pool, memory);
  }
}

TEST_P(AsyncAlloc, OtherWorkGetsNoBlockThatIsStillWritten) {
  for (const ur_queue_flags_t flags : Words{0, UR_QUEUE_FLAG_OUT_OF_ORDER_EXEC_MODE_ENABLE}) {
    const DevicePool pool(context, device);
    const Queue other = makeQueue(context, device, flags);
    void* first = takeOn(other, pool, kBytes);
    MUST(urQueueFinish(other));
    const Event writer = fillSlowly(other, first, 7);
    MUST(urEnqueueUSMFreeExp(other, pool, first, 1, writer.list(), nullptr));
    void* second = takeOn(queue, pool, kBytes);
    write(second, sequence(kCount));
    MUST(urQueueFinish(other));
    EXPECT_DATA(read(second), sequence(kCount)) << flags;
    freeOn(queue, pool, second);
  }
}

TEST_P(AsyncAlloc, EitherFreeTakesEitherAllocation) {
  void* ordered = takeOn(queue, nullptr, kBytes);
  void* ordinary = take(nullptr, UR_USM_TYPE_DEVICE, kBytes);
  giveBack(ordered);
  freeOn(queue, nullptr, ordinary);
  MUST(urQueueFinish(queue));
  EXPECT_EQ(typeOf(ordered), UR_USM_TYPE_UNKNOWN);
  expectUnknown(ordinary);
}

TEST_P(AsyncAlloc, StatisticsFollowUseAndHighMarksCanBeReset) {
  const DevicePool pool(context, device, 0, 10 * page);
  EXPECT_EQ(usedIn(pool), 0u);
  void* kept = takeOn(queue, pool, page);
  cycle(pool, 3);
  EXPECT_EQ(usedIn(pool), page);
  expectReserved(reservedIn(pool), 4 * page, page);
  MUST(urUSMPoolTrimToExp(context, device, pool, 0));
  for (const auto mark : {UR_USM_POOL_INFO_USED_HIGH_EXP, UR_USM_POOL_INFO_RESERVED_HIGH_EXP}) {
    expectReserved(statistic(pool, mark), 4 * page, 4 * page);
    set(pool, mark, 0);
    expectReserved(statistic(pool, mark), page, page);
    size_t size = 0;
    MUST(urUSMPoolGetInfoExp(pool, mark, nullptr, &size));
    EXPECT_EQ(size, sizeof(size_t));
  }
  freeOn(queue, pool, kept);
}

TEST_P(AsyncAlloc, TrimmingStopsAtItsSizeAndAtMemoryInUse) {
  const DevicePool pool(context, device, 0, 10 * page);
  void* kept = takeOn(queue, pool, page);
  write(kept, sequence(kCount));
  cycle(pool, 4);
  for (const auto& [asked, left] : {std::pair{9u, 5u}, {3u, 3u}, {0u, 1u}}) {
    MUST(urUSMPoolTrimToExp(context, device, pool, asked * page));
    expectReserved(reservedIn(pool), left * page, page);
  }
  EXPECT_DATA(read(kept), sequence(kCount));
  freeOn(queue, pool, kept);
}

TEST_P(AsyncAlloc, TheThresholdBoundsIdleMemory) {
  const DevicePool pool(context, device, 0, 2 * page);
  EXPECT_EQ(statistic(pool, UR_USM_POOL_INFO_RELEASE_THRESHOLD_EXP), 2 * page);
  cycle(pool, 5);
  expectReserved(reservedIn(pool), 2 * page, 0);
  for (const size_t threshold : {4 * page, size_t{0}, SIZE_MAX}) {
    set(pool, UR_USM_POOL_INFO_RELEASE_THRESHOLD_EXP, threshold);
    EXPECT_EQ(statistic(pool, UR_USM_POOL_INFO_RELEASE_THRESHOLD_EXP), threshold);
    cycle(pool, 5);
    expectReserved(reservedIn(pool), std::min(threshold, 5 * page),
                   threshold == SIZE_MAX ? 5 * page : 0);
  }
}

TEST_P(AsyncAlloc, TheMaximumIsReachedAndNeverPassed) {
  const size_t maximum = 3 * page + 4;
  const DevicePool pool(context, device, maximum);
  EXPECT_EQ(statistic(pool, UR_USM_POOL_INFO_MAXIMUM_SIZE_EXP), maximum);
  cycle(pool, 3);
  void* all = takeOn(queue, pool, maximum);
  void* extra = nullptr;
  EXPECT_ERROR(OUT_OF_DEVICE_MEMORY, tryOn(queue, pool, 1, &extra));
  // The room comes from a free that has not happened yet.
  fillSlowly(queue, all, 1);
  freeOn(queue, pool, all);
  cycle(pool, 3);
  EXPECT_EQ(statistic(pool, UR_USM_POOL_INFO_USED_HIGH_EXP), maximum);
  // CUDA reserves whole steps.
  const bool rounds = GetParam()->backend == UR_BACKEND_CUDA;
  expectReserved(statistic(pool, UR_USM_POOL_INFO_RESERVED_HIGH_EXP), rounds ? 4 * page : maximum,
                 maximum);
}

TEST_P(AsyncAlloc, ASmallAllocationLeavesTheRestOfALargeFreeToOthers) {
  const DevicePool pool(context, device, 3 * page);
  void* all = takeOn(queue, pool, 3 * page);
  fillSlowly(queue, all, 1);
  freeOn(queue, pool, all);
  void* first = takeOn(queue, pool, page);
  MUST(urQueueFinish(queue));
  cycle(pool, 2);
  EXPECT_EQ(usedIn(pool), page);
  freeOn(queue, pool, first);
}

TEST_P(AsyncAlloc, TheChosenPoolServesCallsThatNameNone) {
  useFreshContext();
  EXPECT_EQ(currentPool(), defaultPool());
  void* fromDefault = takeOn(queue, nullptr, page);
  {
    const DevicePool pool(context, device);
    MUST(urUSMPoolSetDevicePoolExp(context, device, pool));
    EXPECT_EQ(currentPool(), pool);
    void* fromChosen = takeOn(queue, nullptr, 2 * page);
    EXPECT_EQ(usedIn(pool), 2 * page);
    EXPECT_EQ(usedIn(defaultPool()), page);
    freeOn(queue, nullptr, fromChosen);
  }
  EXPECT_EQ(currentPool(), defaultPool());
  freeOn(queue, nullptr, fromDefault);
}

TEST_P(AsyncAlloc, APoolAndAQueueMayGoBeforeTheirFreeHappens) {
  Words result(kCount);
  Event freed;
  {
    const DevicePool pool(context, device);
    const Queue other = makeQueue(context, device);
    void* memory = takeOn(other, pool, kBytes);
    fillSlowly(other, memory, 7);
    MUST(urEnqueueUSMMemcpy(other, false, result.data(), memory, kBytes, 0, nullptr, nullptr));
    MUST(urEnqueueUSMFreeExp(other, pool, memory, 0, nullptr, freed.out()));
  }
  wait(freed);
  EXPECT_DATA(result, Words(kCount, 7));
}

TEST_P(AsyncAlloc, BadAllocationsAndFreesAreRefused) {
  void* memory = nullptr;
  EXPECT_ERROR(INVALID_USM_SIZE, tryOn(queue, nullptr, size_t{1} << 60, &memory));
  memory = takeOn(queue, nullptr, kBytes);
  const auto tryFree = [&](void* pointer) {
    Event event;
    return urEnqueueUSMFreeExp(queue, nullptr, pointer, 0, nullptr, event.out());
  };
  Words ordinary(1);
  EXPECT_ERROR(INVALID_VALUE, tryFree(ordinary.data()));
  EXPECT_ERROR(INVALID_VALUE, tryFree(static_cast<uint8_t*>(memory) + 4));
  EXPECT_ERROR(INVALID_EVENT_WAIT_LIST,
               urEnqueueUSMFreeExp(queue, nullptr, memory, 1, nullptr, nullptr));
  EXPECT_SUCCESS(tryFree(memory));
  EXPECT_ERROR(INVALID_VALUE, tryFree(memory));
}

TEST_P(AsyncAlloc, ARetainedDefaultPoolKeepsItsContext) {
  Context own = makeContext({device});
  static bool deleted;
  deleted = false;
  MUST(urContextSetExtendedDeleter(own, [](void*) { deleted = true; }, nullptr));
  ur_usm_pool_handle_t pool = nullptr;
  MUST(urUSMPoolGetDefaultDevicePoolExp(own, device, &pool));
  MUST(urUSMPoolRetain(pool));
  own.reset();
  EXPECT_FALSE(deleted);
  MUST(urUSMPoolRelease(pool));
  EXPECT_TRUE(deleted);
}

TEST_P(AsyncAlloc, BadUsesOfAPoolAreRefused) {
  const Context other = makeContext({device});
  const DevicePool foreign(other, device);
  void* memory = nullptr;
  EXPECT_ERROR(INVALID_VALUE, tryOn(queue, foreign, kBytes, &memory));
  EXPECT_ERROR(INVALID_VALUE, urUSMPoolSetDevicePoolExp(context, device, foreign));
  EXPECT_ERROR(INVALID_VALUE, urUSMPoolTrimToExp(context, device, foreign, 0));
  EXPECT_ERROR(INVALID_VALUE, urUSMPoolDestroyExp(context, device, foreign));
  // The adapter and lifetime validation refuse this with different codes.
  EXPECT_NE(urUSMPoolDestroyExp(context, device, defaultPool()), UR_RESULT_SUCCESS);
  cycle(nullptr, 1);
  size_t value = 0;
  EXPECT_ERROR(
      UNSUPPORTED_ENUMERATION,
      urUSMPoolSetInfoExp(foreign, UR_USM_POOL_INFO_USED_CURRENT_EXP, &value, sizeof value));
  EXPECT_ERROR(INVALID_ENUMERATION,
               urUSMPoolSetInfoExp(foreign, UR_USM_POOL_INFO_FORCE_UINT32, &value, sizeof value));
  EXPECT_ERROR(INVALID_SIZE,
               urUSMPoolSetInfoExp(foreign, UR_USM_POOL_INFO_USED_HIGH_EXP, &value, 1));
}

}  // namespace
}  // namespace conformance
