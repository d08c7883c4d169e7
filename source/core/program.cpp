#include "base/text.hpp"
#include "core/backend.hpp"

namespace urchin {

ProgramBase::ProgramBase(Context& context, Handles<Device> devices, std::string il)
    : context_(context), devices_(devices.begin(), devices.end()), il_(std::move(il)) {}
ProgramBase::~ProgramBase() = default;

Status ProgramBase::query(ur_program_info_t name, const Reply<ur_program_info_t>& reply) const {
  switch (name) {
    case UR_PROGRAM_INFO_REFERENCE_COUNT:
      return reply.with<UR_PROGRAM_INFO_REFERENCE_COUNT>(references());
    case UR_PROGRAM_INFO_CONTEXT: return reply.with<UR_PROGRAM_INFO_CONTEXT>(handleOf(&context()));
    case UR_PROGRAM_INFO_NUM_DEVICES:
      return reply.with<UR_PROGRAM_INFO_NUM_DEVICES>(static_cast<uint32_t>(devices_.size()));
    case UR_PROGRAM_INFO_DEVICES: return withHandles<UR_PROGRAM_INFO_DEVICES>(reply, devices());
    case UR_PROGRAM_INFO_IL:
      if (!il_.empty()) return reply.withBytes(il_.data(), il_.size());
      [[fallthrough]];
    default: return self().describe(name, reply);
  }
}

Status ProgramBase::checkSpirv(std::string_view il) {
  constexpr size_t kHeaderSize = 20;
  if (il.size() >= kHeaderSize && il.size() % 4 == 0 &&
      (il.starts_with("\x03\x02\x23\x07") || il.starts_with("\x07\x23\x02\x03")))
    return {};
  return fail(UR_RESULT_ERROR_INVALID_BINARY,
              "the {} bytes are not SPIR-V, which is whole words and starts with 0x07230203",
              il.size());
}

Status ProgramBase::explainBuild(Status failure, Handles<Device> devices,
                                 const char* options) const {
  if (failure.ok()) return failure;
  std::string logs;
  std::string previous;
  for (const Device* device : devices) {
    const std::string log(trim(self().buildLog(*device)));
    if (!log.empty() && log != previous)
      logs += format("\nbuild log for {}:\n{}", device->name(), log);
    previous = log;
  }
  return std::move(failure).because("the options were {}{}", quote(options ? options : ""),
                                    logs.empty() ? ", and the driver left no log" : logs);
}

}  // namespace urchin
