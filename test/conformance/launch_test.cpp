#include "support/fixture.h"

namespace conformance {
namespace {

using Sizes = std::vector<size_t>;

// An empty list is passed as null.
struct Range {
  Sizes global;
  Sizes local = {};
  Sizes offset = {};
};

const size_t* orNull(const Sizes& sizes) { return sizes.empty() ? nullptr : sizes.data(); }

size_t itemsOf(const Range& range) {
  size_t items = 1;
  for (const size_t size : range.global) items *= size;
  return items;
}

// What the kernel `coordinates` writes when the groups have the size `local`.
Words coordinatesOf(const Range& range, const Sizes& local) {
  Words words;
  for (size_t item = 0; item < itemsOf(range); ++item) {
    uint32_t globalId = 0;
    uint32_t localId = 0;
    uint32_t localSize = 0;
    size_t rest = item;
    for (size_t d = 0; d < 3; ++d) {
      const bool used = d < range.global.size();
      const size_t extent = used ? range.global[d] : 1;
      const size_t group = used ? local[d] : 1;
      const size_t id = rest % extent;
      rest /= extent;
      globalId |= (id + (d < range.offset.size() ? range.offset[d] : 0)) << (8 * d);
      localId |= (id % group) << (8 * d);
      localSize |= group << (8 * d);
    }
    words.insert(words.end(), {globalId, localId, localSize});
  }
  return words;
}

class LaunchTest : public DeviceTest {
 protected:
  ur_result_t enqueue(ur_kernel_handle_t kernel, const Range& range) {
    return urEnqueueKernelLaunch(queue, kernel, range.global.size(), orNull(range.offset),
                                 range.global.data(), orNull(range.local), 0, nullptr, 0, nullptr,
                                 nullptr);
  }

  Words run(const char* name, const Range& range, size_t words) {
    const Kernel kernel = sharedKernel(name);
    const Mem out = makeBuffer(context, Words(words));
    setArgs(kernel, out);
    MUST(enqueue(kernel, range));
    return readBuffer(queue, out);
  }

  void expectCoordinates(const Range& range) {
    const Words written = run("coordinates", range, 3 * itemsOf(range));
    if (!judgingData) return;
    Sizes local = range.local;
    if (local.empty()) local = {written[2] & 0xff, written[2] >> 8 & 0xff, written[2] >> 16};
    ASSERT_NE(local[0], 0u);
    EXPECT_EQ(written, coordinatesOf(range, local));
  }

  // Also checks that a refused launch runs nothing.
  ur_result_t attempt(const char* name, const Range& range) {
    const Kernel kernel = sharedKernel(name);
    const Words untouched(3 * itemsOf(range) + 3);
    const Mem out = makeBuffer(context, untouched);
    setArgs(kernel, out);
    const ur_result_t result = enqueue(kernel, range);
    EXPECT_DATA(readBuffer(queue, out), untouched);
    return result;
  }
};
DEVICE_SUITE(Launches, LaunchTest);

TEST_P(Launches, OneDimension) { expectCoordinates({{24}, {4}, {0}}); }

TEST_P(Launches, TwoDimensions) { expectCoordinates({{8, 9}, {4, 3}, {0, 0}}); }

TEST_P(Launches, ThreeDimensions) { expectCoordinates({{8, 9, 10}, {4, 3, 2}, {0, 0, 0}}); }

TEST_P(Launches, OffsetsShiftOnlyTheGlobalIds) {
  expectCoordinates({{24}, {4}, {5}});
  expectCoordinates({{8, 9, 10}, {4, 3, 2}, {7, 0, 101}});
}

TEST_P(Launches, OffsetAndLocalSizeMayBeNull) {
  expectCoordinates({{13}});
  expectCoordinates({{6, 5, 7}});
}

TEST_P(Launches, ZeroItemsRunNothing) {
  EXPECT_SUCCESS(attempt("coordinates", {{0}}));
  EXPECT_SUCCESS(attempt("coordinates", {{4, 0}, {4, 1}}));
}

TEST_P(Launches, ZeroItemsStillWait) {
  const Queue producer = makeQueue(context, device);
  const Mem buffer = zeroBuffer();
  const Kernel kernel = sharedKernel("add");
  setArgs(kernel, buffer, 1u);
  const Event filled = fillSlowly(producer, buffer, 4);
  wait(launch(queue, kernel, 0, {filled}));
  EXPECT_EQ(statusOf(filled), UR_EVENT_STATUS_COMPLETE);
  EXPECT_DATA(readBuffer(queue, buffer), Words(kCount, 4));
}

TEST_P(Launches, NullLocalSizeTakesTheRequiredSize) {
  EXPECT_DATA(run("fixed_group", {{16, 8, 2}}, 3), (Words{4, 2, 1}));
  EXPECT_DATA(run("fixed_group", {{16, 8}}, 3), (Words{4, 2, 1}));
  EXPECT_DATA(run("fixed_group", {{16, 8, 2}, {4, 2, 1}}, 3), (Words{4, 2, 1}));
}

TEST_P(Launches, ASuggestedGroupDividesTheRangeAndFits) {
  const auto suggest = [&](const char* name, const Sizes& global) {
    const Sizes offset(global.size());
    Sizes local(global.size());
    const Kernel kernel = sharedKernel(name);
    const Mem buffer = zeroBuffer();
    setArgs(kernel, buffer);
    MUST(urKernelGetSuggestedLocalWorkSize(kernel, queue, global.size(), offset.data(),
                                           global.data(), local.data()));
    return local;
  };
  const Sizes local = suggest("coordinates", {6006, 35});
  ASSERT_NE(local[0] * local[1], 0U);
  EXPECT_EQ(6006 % local[0] + 35 % local[1], 0U);
  EXPECT_LE(local[0] * local[1], info<size_t>(device, UR_DEVICE_INFO_MAX_WORK_GROUP_SIZE));
  EXPECT_EQ(suggest("fixed_group", {16, 8}), (Sizes{4, 2}));
}

TEST_P(Launches, AnotherSizeThanTheRequiredIsRefused) {
  EXPECT_ERROR(INVALID_WORK_GROUP_SIZE, attempt("fixed_group", {{16, 8, 1}, {2, 4, 1}}));
}

TEST_P(Launches, UnevenGroupsAreRefused) {
  EXPECT_ERROR(INVALID_WORK_GROUP_SIZE, attempt("coordinates", {{10}, {4}}));
  EXPECT_ERROR(INVALID_WORK_GROUP_SIZE, attempt("coordinates", {{8, 10}, {4, 3}}));
}

TEST_P(Launches, OversizedGroupsAreRefused) {
  // Each side fits, so only the product is wrong.
  const size_t side = infoArray<size_t>(device, UR_DEVICE_INFO_MAX_WORK_ITEM_SIZES)[0];
  const size_t rows = info<size_t>(device, UR_DEVICE_INFO_MAX_WORK_GROUP_SIZE) / side + 1;
  EXPECT_ERROR(INVALID_WORK_GROUP_SIZE, attempt("coordinates", {{side, rows}, {side, rows}}));
}

TEST_P(Launches, DimensionsOutsideOneToThreeAreRefused) {
  const Kernel kernel = sharedKernel("add");
  const Mem buffer = zeroBuffer();
  setArgs(kernel, buffer, 1u);
  const size_t ones[] = {1, 1, 1, 1};
  for (const uint32_t dimensions : {0, 4}) {
    EXPECT_ERROR(INVALID_WORK_DIMENSION,
                 urEnqueueKernelLaunch(queue, kernel, dimensions, ones, ones, ones, 0, nullptr, 0,
                                       nullptr, nullptr));
  }
}

TEST_P(Launches, IgnoredPropertyChangesNothing) {
  const Kernel kernel = sharedKernel("add");
  const Mem buffer = zeroBuffer();
  setArgs(kernel, buffer, 2u);
  const size_t items = kCount;
  const size_t group = 1;
  const ur_kernel_launch_property_t property{UR_KERNEL_LAUNCH_PROPERTY_ID_IGNORE};
  MUST(urEnqueueKernelLaunch(queue, kernel, 1, nullptr, &items, &group, 1, &property, 0, nullptr,
                             nullptr));
  EXPECT_DATA(readBuffer(queue, buffer), Words(kCount, 2));
}

}  // namespace
}  // namespace conformance
