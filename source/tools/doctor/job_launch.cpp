#include "tools/doctor/job_launch.hpp"

#include "tools/devices/runtime.hpp"

namespace urchin::tools::doctor {
namespace {

void launchJob(ur_queue_handle_t queue, ur_kernel_handle_t kernel, ur_mem_handle_t buffer,
               size_t items) {
  const size_t offset = 0;
#ifdef URCHIN_LAUNCH_TAKES_ARGUMENTS
  const ur_exp_kernel_arg_properties_t argument{
      .stype = UR_STRUCTURE_TYPE_EXP_KERNEL_ARG_PROPERTIES,
      .type = UR_EXP_KERNEL_ARG_TYPE_MEM_OBJ,
      .size = sizeof(ur_mem_handle_t),
      .value = {.memObjTuple = {buffer, UR_MEM_FLAG_READ_WRITE}}};
  UR_REQUIRE(urEnqueueKernelLaunchWithArgsExp, queue, kernel, 1, &offset, &items, nullptr, 1,
             &argument, nullptr, 0, nullptr, nullptr);
#else
  UR_REQUIRE(urKernelSetArgMemObj, kernel, 0, nullptr, buffer);
  UR_REQUIRE(urEnqueueKernelLaunch, queue, kernel, 1, &offset, &items, nullptr, 0, nullptr, 0,
             nullptr, nullptr);
#endif
}

[[maybe_unused]] const bool added =
    jobLaunchers().emplace(Release{URCHIN_RELEASE}, launchJob).second;

}  // namespace
}  // namespace urchin::tools::doctor
