#include "support/box.h"

namespace conformance {
namespace {

constexpr size_t kTotal = 1024;

struct RectangleCase {
  ur_rect_region_t region;
  Layout from;
  Layout to;
};

constexpr RectangleCase kCases[] = {
    {{9, 1, 1}, {{3, 0, 0}, 16, 16}, {{5, 0, 0}, 20, 20}},
    {{5, 3, 1}, {{2, 1, 0}, 16, 128}, {{1, 4, 0}, 10, 100}},
    {{5, 3, 2}, {{2, 1, 3}, 16, 128}, {{1, 4, 2}, 10, 100}},
    {{1, 8, 1}, {{15, 0, 7}, 16, 128}, {{0, 0, 0}, 1, 8}},  // Ends at the last byte.
    {{16, 8, 8}, {{0, 0, 0}, 16, 128}, {{0, 0, 0}, 16, 128}},
};

class RectangleTest : public DeviceTest {
 protected:
  ur_result_t read(const RectangleCase& c, ur_mem_handle_t from, Bytes& to, Event& event) {
    return urEnqueueMemBufferReadRect(queue, from, false, c.from.origin, c.to.origin, c.region,
                                      c.from.row, c.from.slice, c.to.row, c.to.slice, to.data(), 0,
                                      nullptr, event.out());
  }
  ur_result_t write(const RectangleCase& c, Bytes& from, ur_mem_handle_t to, Event& event) {
    return urEnqueueMemBufferWriteRect(queue, to, false, c.to.origin, c.from.origin, c.region,
                                       c.to.row, c.to.slice, c.from.row, c.from.slice, from.data(),
                                       0, nullptr, event.out());
  }
  ur_result_t copy(const RectangleCase& c, ur_mem_handle_t from, ur_mem_handle_t to, Event& event) {
    return urEnqueueMemBufferCopyRect(queue, from, to, c.from.origin, c.to.origin, c.region,
                                      c.from.row, c.from.slice, c.to.row, c.to.slice, 0, nullptr,
                                      event.out());
  }

  // Runs all three commands.
  void expectResult(const RectangleCase& c, const Bytes& expected) {
    const Mem from = makeBuffer(context, source);
    Event event;

    Bytes host = background;
    MUST(read(c, from, host, event));
    wait(event);
    EXPECT_DATA(host, expected) << "read";
    EXPECT_EQ(commandOf(event), UR_COMMAND_MEM_BUFFER_READ_RECT);

    Mem to = makeBuffer(context, background);
    MUST(write(c, source, to, event));
    EXPECT_DATA(readBuffer<uint8_t>(queue, to), expected) << "write";
    EXPECT_EQ(commandOf(event), UR_COMMAND_MEM_BUFFER_WRITE_RECT);

    to = makeBuffer(context, background);
    MUST(copy(c, from, to, event));
    EXPECT_DATA(readBuffer<uint8_t>(queue, to), expected) << "copy";
    EXPECT_EQ(commandOf(event), UR_COMMAND_MEM_BUFFER_COPY_RECT);
  }

  Bytes source = noise(kTotal, 1);
  Bytes background = noise(kTotal, 2);
};
DEVICE_SUITE(Rectangles, RectangleTest);

TEST_P(Rectangles, MoveExactlyTheirRegion) {
  for (const RectangleCase& c : kCases) {
    SCOPED_TRACE(testing::Message() << "case " << &c - kCases);
    expectResult(c, afterCopy(source, c.from, background, c.to, c.region));
  }
}

TEST_P(Rectangles, ZeroPitchesMeanTightlyPacked) {
  const ur_rect_region_t region{5, 3, 2};
  const Layout loose{{2, 1, 3}, 16, 128};
  const Layout tight{{}, 5, 15};
  expectResult({region, loose, {}}, afterCopy(source, loose, background, tight, region));
  expectResult({region, {}, loose}, afterCopy(source, tight, background, loose, region));
}

TEST_P(Rectangles, RegionsOutsideTheBufferAreRefused) {
  const ur_rect_region_t region{16, 8, 2};
  const Layout inside{{}, 16, 128};
  const Mem tested = makeBuffer(context, background);
  const Mem other = makeBuffer(context, source);
  Event event;
  for (const ur_rect_offset_t origin : {ur_rect_offset_t{1, 0, 6}, {0, 1, 6}, {0, 0, 7}}) {
    const Layout outside{origin, 16, 128};
    EXPECT_ERROR(INVALID_SIZE, read({region, outside, inside}, tested, source, event));
    EXPECT_ERROR(INVALID_SIZE, write({region, inside, outside}, source, tested, event));
    EXPECT_ERROR(INVALID_SIZE, copy({region, outside, inside}, tested, other, event));
    EXPECT_ERROR(INVALID_SIZE, copy({region, inside, outside}, other, tested, event));
  }
  EXPECT_DATA(readBuffer<uint8_t>(queue, tested), background);
}

}  // namespace
}  // namespace conformance
