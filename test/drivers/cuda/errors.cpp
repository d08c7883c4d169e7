// The names and texts of results.
#include "call.hpp"

namespace stand_in {
namespace {

struct ResultText {
  CUresult result;
  const char* name;
  const char* description;
};

#define RESULT(name, description) {CUDA_ERROR_##name, "CUDA_ERROR_" #name, description}

constexpr ResultText resultTexts[] = {
    {CUDA_SUCCESS, "CUDA_SUCCESS", "no error"},
    RESULT(INVALID_VALUE, "invalid argument"),
    RESULT(OUT_OF_MEMORY, "out of memory"),
    RESULT(NOT_INITIALIZED, "the driver is not initialised"),
    RESULT(DEINITIALIZED, "the driver is shutting down"),
    RESULT(STUB_LIBRARY, "the driver is a stub library"),
    RESULT(DEVICE_UNAVAILABLE, "the device is busy or unavailable"),
    RESULT(NO_DEVICE, "there is no CUDA device"),
    RESULT(INVALID_DEVICE, "no such device"),
    RESULT(INVALID_IMAGE, "the device image is invalid"),
    RESULT(INVALID_CONTEXT, "the context is invalid"),
    RESULT(NO_BINARY_FOR_GPU, "no image suits the device"),
    RESULT(ECC_UNCORRECTABLE, "memory has an uncorrectable error"),
    RESULT(PEER_ACCESS_UNSUPPORTED, "the devices cannot be peers"),
    RESULT(INVALID_PTX, "the PTX does not compile"),
    RESULT(JIT_COMPILER_NOT_FOUND, "the PTX compiler is missing"),
    RESULT(UNSUPPORTED_PTX_VERSION, "the PTX is too new for the driver"),
    RESULT(INVALID_SOURCE, "the kernel's source is invalid"),
    RESULT(OPERATING_SYSTEM, "a system call failed"),
    RESULT(INVALID_HANDLE, "the handle is invalid"),
    RESULT(ILLEGAL_STATE, "the object's state forbids this"),
    RESULT(NOT_FOUND, "the name is unknown"),
    RESULT(NOT_READY, "the work has not ended"),
    RESULT(ILLEGAL_ADDRESS, "the device used an illegal address"),
    RESULT(LAUNCH_OUT_OF_RESOURCES, "the launch needs too many resources"),
    RESULT(LAUNCH_TIMEOUT, "the launch timed out"),
    RESULT(PEER_ACCESS_ALREADY_ENABLED, "peer access is already enabled"),
    RESULT(PEER_ACCESS_NOT_ENABLED, "peer access is not enabled"),
    RESULT(CONTEXT_IS_DESTROYED, "the context is destroyed"),
    RESULT(ASSERT, "an assertion failed on the device"),
    RESULT(TOO_MANY_PEERS, "there are too many peers"),
    RESULT(HOST_MEMORY_ALREADY_REGISTERED, "the memory is already registered"),
    RESULT(HOST_MEMORY_NOT_REGISTERED, "the memory is not registered"),
    RESULT(HARDWARE_STACK_ERROR, "the device's stack is corrupt"),
    RESULT(ILLEGAL_INSTRUCTION, "the device met an illegal instruction"),
    RESULT(MISALIGNED_ADDRESS, "the device used a misaligned address"),
    RESULT(INVALID_ADDRESS_SPACE, "the device used the wrong address space"),
    RESULT(INVALID_PC, "the device jumped to an invalid address"),
    RESULT(LAUNCH_FAILED, "the launch failed"),
    RESULT(COOPERATIVE_LAUNCH_TOO_LARGE, "the cooperative launch has too many blocks"),
    RESULT(NOT_PERMITTED, "the operation is not permitted"),
    RESULT(NOT_SUPPORTED, "the operation is not supported"),
    RESULT(SYSTEM_NOT_READY, "the system is not ready"),
    RESULT(SYSTEM_DRIVER_MISMATCH, "the kernel module and the driver differ"),
    RESULT(COMPAT_NOT_SUPPORTED_ON_DEVICE, "the device lacks forward compatibility"),
    RESULT(GRAPH_EXEC_UPDATE_FAILURE, "the graph cannot be updated"),
    RESULT(INVALID_CLUSTER_SIZE, "the cluster size is invalid"),
    RESULT(UNKNOWN, "unknown error"),
};

void explain(CUresult result, const char* ResultText::* field, const char*& out) {
  out = nullptr;
  for (const ResultText& known : resultTexts)
    if (known.result == result) out = known.*field;
  REFUSE_UNLESS(out, INVALID_VALUE, Nobody, "unknown result %d", result);
}

}  // namespace
}  // namespace stand_in

using namespace stand_in;

CUresult cuGetErrorName(CUresult result, const char** out) {
  return enter<Entry::Lookup>(__func__, [&] { explain(result, &ResultText::name, at(out)); });
}

CUresult cuGetErrorString(CUresult result, const char** out) {
  return enter<Entry::Lookup>(__func__,
                              [&] { explain(result, &ResultText::description, at(out)); });
}
