// What needs a real compiler.
#include <filesystem>

#include "support/opencl.hpp"

namespace {

class Pocl : public OpenCl {
 protected:
  void SetUp() override {
    OpenCl::SetUp();
    constexpr const char* kDriver = "/etc/OpenCL/vendors/pocl.icd";
    if (!std::filesystem::exists(kDriver)) GTEST_SKIP() << "There is no " << kDriver;
    std::filesystem::create_directory(path("vendors"));
    std::filesystem::copy_file(kDriver, path("vendors/pocl.icd"));
    set("OCL_ICD_VENDORS", path("vendors"));
    set("POCL_CACHE_DIR", path("cache"));
    set("UR_LOG", "level:warning;output:file," + path("log"));
    start();
    recorder = &listen(adapter);
  }

  void TearDown() override {
    if (program) urProgramRelease(program);
    OpenCl::TearDown();
  }

  ur_result_t build(const char* source) {
    ur_native_handle_t native = 0;
    require(urContextGetNativeHandle(context, &native));
    cl_program made = clCreateProgramWithSource(reinterpret_cast<cl_context>(native), 1, &source,
                                                nullptr, nullptr);
    const ur_program_native_properties_t owned{UR_STRUCTURE_TYPE_PROGRAM_NATIVE_PROPERTIES, nullptr,
                                               true};
    require(urProgramCreateWithNativeHandle(reinterpret_cast<ur_native_handle_t>(made), context,
                                            &owned, &program));
    return urProgramBuild(context, program, nullptr);
  }

  const Recorder* recorder = nullptr;
  ur_program_handle_t program = nullptr;
};

TEST_F(Pocl, AFailedBuildLogsOneErrorWithTheBuildLogAndAHeaderOnEachLine) {
  EXPECT_EQ(build("kernel void k(global int* p) {\n p[0] = firstTypo;\n p[1] = secondTypo;\n}"),
            UR_RESULT_ERROR_PROGRAM_BUILD_FAILURE);
  EXPECT_THAT(
      recorder->texts(),
      ElementsAre(Says("urProgramBuild failed with UR_RESULT_ERROR_PROGRAM_BUILD_FAILURE",
                       "clBuildProgram", "CL_BUILD_PROGRAM_FAILURE", "firstTypo", "secondTypo")));
  const Lines lines = linesOfFile(path("log"));
  EXPECT_GE(lines.size(), 2u);
  EXPECT_THAT(lines, Each(testing::StartsWith("<OPENCL>[ERROR]: ")));
}

TEST_F(Pocl, AMissingLinkerIsNamedBeforeTheLaunchThatNeedsIt) {
  ASSERT_OK(build("kernel void k(global int* p) { *p = 1; }"));
  set("PATH", path("vendors"));
  ur_kernel_handle_t kernel = nullptr;
  ASSERT_OK(urKernelCreate(program, "k", &kernel));
  EXPECT_THAT(recorder->texts(), ElementsAre(Says("[WARNING]", "`ld`", "binutils")));
  EXPECT_OK(urKernelRelease(kernel));
}

TEST_F(Pocl, AnIgnoredCacheConfigurationWarnsOnceAndSucceeds) {
  ASSERT_OK(build("kernel void k(global int* p) { *p = 1; }"));
  ur_kernel_handle_t kernel = nullptr;
  ASSERT_OK(urKernelCreate(program, "k", &kernel));
  const auto configure = [&](ur_kernel_cache_config_t config) {
    return urKernelSetExecInfo(kernel, UR_KERNEL_EXEC_INFO_CACHE_CONFIG, sizeof config, nullptr,
                               &config);
  };
  EXPECT_OK(configure(UR_KERNEL_CACHE_CONFIG_DEFAULT));
  EXPECT_THAT(recorder->texts(), IsEmpty());
  for (int i = 0; i < 3; ++i) EXPECT_OK(configure(UR_KERNEL_CACHE_CONFIG_LARGE_SLM));
  EXPECT_THAT(recorder->texts(), ElementsAre(Says("<OPENCL>[WARNING]: ")));
  EXPECT_OK(urKernelRelease(kernel));
}

}  // namespace
