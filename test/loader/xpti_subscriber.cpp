// Prints what it hears on `ur.call`. Built on XPTI's own header, which the loader does without.
#include <ur_api.h>
#include <xpti/xpti_trace_framework.h>

#include <cstdio>
#include <string_view>

namespace {

constexpr auto kBegin = static_cast<uint16_t>(xpti::trace_point_type_t::function_with_args_begin);
constexpr auto kEnd = static_cast<uint16_t>(xpti::trace_point_type_t::function_with_args_end);

void hear(uint16_t point, xpti::trace_event_data_t*, xpti::trace_event_data_t* event,
          uint64_t instance, const void* data) {
  static uint64_t begun = 0;
  const auto& call = *static_cast<const xpti::function_with_args_t*>(data);
  std::printf("%s %u %s", point == kBegin ? "begin" : "end", call.function_id, call.function_name);
  if ((instance == begun) != (point == kEnd)) std::printf(" unpaired");
  begun = instance;
  if (point == kEnd && call.function_id == UR_FUNCTION_ADAPTER_GET)
    std::printf(" count %u",
                **static_cast<ur_adapter_get_params_t*>(call.args_data)->ppNumAdapters);
  if (point == kEnd) std::printf(" result %d", *static_cast<ur_result_t*>(call.ret_data));
  if (const xpti::payload_t* place = event ? xptiQueryPayload(event) : nullptr) {
    std::printf(" in %s at %s:%u:%u", place->name, place->source_file, place->line_no,
                place->column_no);
  }
  std::puts("");
}

}  // namespace

extern "C" void xptiTraceInit(unsigned major, unsigned minor, const char*, const char* stream) {
  if (stream != std::string_view("ur.call")) return;
  std::printf("start %s %u.%u\n", stream, major, minor);
  for (const uint16_t point : {kBegin, kEnd})
    xptiRegisterCallback(xptiRegisterStream(stream), point, hear);
}

extern "C" void xptiTraceFinish(const char* stream) {
  if (stream == std::string_view("ur.call")) std::printf("finish %s\n", stream);
}
