#include "support/image.h"

namespace conformance {
namespace {

class SamplerTest : public ImageTest {
 protected:
  // Samples a row of four pixels: 10, 20, 30, 40.
  float sample(ur_sampler_handle_t sampler, float x) {
    const std::vector<float> pixels{10, 0, 0, 0, 20, 0, 0, 0, 30, 0, 0, 0, 40, 0, 0, 0};
    const Mem row =
        makeImage(context, kFloatPixels, describeImage(UR_MEM_TYPE_IMAGE2D, {4, 1, 1}), pixels);
    const Mem out = makeBuffer(context, std::vector<float>{-1});
    const Kernel kernel = sharedKernel("sample_row", "images");
    setArgs(kernel, row, sampler, x, out);
    launch(queue, kernel, 1);
    return readBuffer<float>(queue, out)[0];
  }
};
DEVICE_SUITE(Samplers, SamplerTest);

TEST_P(Samplers, Queries) {
  const Sampler sampler = makeSampler(context, false, UR_SAMPLER_ADDRESSING_MODE_CLAMP);
  EXPECT_QUERY(kU32, sampler, UR_SAMPLER_INFO_REFERENCE_COUNT);
  EXPECT_QUERY(kHandle, sampler, UR_SAMPLER_INFO_CONTEXT);
  EXPECT_QUERY(kBool, sampler, UR_SAMPLER_INFO_NORMALIZED_COORDS);
  EXPECT_QUERY(kEnum, sampler, UR_SAMPLER_INFO_ADDRESSING_MODE);
  EXPECT_QUERY(kEnum, sampler, UR_SAMPLER_INFO_FILTER_MODE);
  EXPECT_EQ(info<ur_context_handle_t>(sampler, UR_SAMPLER_INFO_CONTEXT), context);
  EXPECT_FALSE(info<ur_bool_t>(sampler, UR_SAMPLER_INFO_NORMALIZED_COORDS));
}

TEST_P(Samplers, ModesReadBackAsGiven) {
  for (const auto addressing :
       {UR_SAMPLER_ADDRESSING_MODE_NONE, UR_SAMPLER_ADDRESSING_MODE_CLAMP_TO_EDGE,
        UR_SAMPLER_ADDRESSING_MODE_CLAMP, UR_SAMPLER_ADDRESSING_MODE_REPEAT,
        UR_SAMPLER_ADDRESSING_MODE_MIRRORED_REPEAT}) {
    for (const auto filter : {UR_SAMPLER_FILTER_MODE_NEAREST, UR_SAMPLER_FILTER_MODE_LINEAR}) {
      const Sampler sampler = makeSampler(context, true, addressing, filter);
      EXPECT_TRUE(info<ur_bool_t>(sampler, UR_SAMPLER_INFO_NORMALIZED_COORDS));
      EXPECT_EQ(info<ur_sampler_addressing_mode_t>(sampler, UR_SAMPLER_INFO_ADDRESSING_MODE),
                addressing);
      EXPECT_EQ(info<ur_sampler_filter_mode_t>(sampler, UR_SAMPLER_INFO_FILTER_MODE), filter);
    }
  }
}

TEST_P(Samplers, AddressingDecidesWhatLiesBeyondTheEdge) {
  const float x = 1.375f;  // The middle of the second pixel past the end.
  EXPECT_DATA(sample(makeSampler(context, true, UR_SAMPLER_ADDRESSING_MODE_CLAMP), x), 0);
  EXPECT_DATA(sample(makeSampler(context, true, UR_SAMPLER_ADDRESSING_MODE_REPEAT), x), 20);
  EXPECT_DATA(sample(makeSampler(context, true, UR_SAMPLER_ADDRESSING_MODE_MIRRORED_REPEAT), x),
              30);
  EXPECT_DATA(sample(makeSampler(context, true, UR_SAMPLER_ADDRESSING_MODE_CLAMP_TO_EDGE), x), 40);
}

TEST_P(Samplers, FilterDecidesWhatLiesBetweenPixels) {
  const auto edge = UR_SAMPLER_ADDRESSING_MODE_CLAMP_TO_EDGE;
  EXPECT_DATA(sample(makeSampler(context, false, edge), 1.75f), 20);
  const float mix = sample(makeSampler(context, false, edge, UR_SAMPLER_FILTER_MODE_LINEAR), 1.75f);
  if (judgingData) {
    EXPECT_NEAR(mix, 22.5, 0.1);
  }
}

}  // namespace
}  // namespace conformance
