// The kernel traits that the wait at exit reads from SPIR-V. They are tested directly, because
// their effect on a program shows only after ten seconds.
#include "core/program/kernel_traits.hpp"
#include "support/programs.h"

namespace conformance {
namespace {

TEST(KernelTraits, OnlyAReadInALoopCanWaitForTheHost) {
  const auto kernels = urchin::spirv::surveyKernels(embeddedFile("gate.spv"));
  EXPECT_FALSE(kernels.at("take_once").mayPoll);
  for (const char* name : {"take_until_set", "run_until_set", "run_through_a_call", "meet"})
    EXPECT_TRUE(kernels.at(name).mayPoll) << name;
}

TEST(KernelTraits, PrintingIsSeen) {
  const auto kernels = urchin::spirv::surveyKernels(embeddedFile("gate.spv"));
  EXPECT_FALSE(kernels.at("meet").prints);
  EXPECT_TRUE(kernels.at("say").prints);
}

}  // namespace
}  // namespace conformance
