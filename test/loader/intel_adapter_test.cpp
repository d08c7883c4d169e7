// Shows that what the fake adapter imitates holds for the real one.
#include "support/opencl.hpp"

namespace {

class IntelsAdapter : public OpenCl, public testing::WithParamInterface<const char*> {};

TEST_P(IntelsAdapter, ItsRecordIsPrintedOnceAndDeliveredOnceWithOneHeader) {
  set("UR_ADAPTERS_FORCE_LOAD", DPCPP_LIBRARIES "/libur_adapter_opencl.so.0");
  set(GetParam(), "level:warning");
  start();
  const Recorder& recorder = listen(adapter);
  const Lines printed =
      capture([&] { urMemoryExportFreeExportableMemoryExp(context, device, this); }).err;
  EXPECT_THAT(printed,
              ElementsAre(testing::MatchesRegex("<OPENCL>\\[[A-Z]+\\]: [^<]*not implemented.*")));
  EXPECT_EQ(recorder.texts(), printed);
}

INSTANTIATE_TEST_SUITE_P(With, IntelsAdapter, testing::Values("UR_LOG", "UR_LOG_OPENCL"),
                         [](const auto& variable) { return std::string(variable.param); });

}  // namespace
