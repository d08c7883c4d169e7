#include <bit>

#include "core/host_task.hpp"
#include "core/streams/submit.hpp"

namespace urchin {
namespace {

#define ROW(ours, native)                                                         \
  std::pair<ur_usm_advice_flags_t, ze_memory_advice_t>(UR_USM_ADVICE_FLAG_##ours, \
                                                       ZE_MEMORY_ADVICE_##native)
#define SAME(name) ROW(name, name)
// The default undoes all advice, so it comes before any that is given with it.
constexpr std::pair<ur_usm_advice_flags_t, ze_memory_advice_t> kAdvice[] = {
    ROW(DEFAULT, CLEAR_READ_MOSTLY),
    ROW(DEFAULT, CLEAR_PREFERRED_LOCATION),
    SAME(SET_READ_MOSTLY),
    SAME(CLEAR_READ_MOSTLY),
    SAME(SET_PREFERRED_LOCATION),
    SAME(CLEAR_PREFERRED_LOCATION),
    SAME(SET_NON_ATOMIC_MOSTLY),
    SAME(CLEAR_NON_ATOMIC_MOSTLY),
    SAME(BIAS_CACHED),
    SAME(BIAS_UNCACHED),
};
#undef SAME
#undef ROW

}  // namespace

Status Queue::create(Context& context, Device& device, const ur_queue_properties_t* properties,
                     Ref<Queue>& queue) {
  UR_TRY_ASSIGN(const ur_queue_flags_t flags, prepare(context, device, properties));
  const auto* index = findInChain<ur_queue_index_properties_t>(
      properties ? properties->pNext : nullptr, UR_STRUCTURE_TYPE_QUEUE_INDEX_PROPERTIES);
  const uint32_t engines = device.get<UR_DEVICE_INFO_MAX_COMPUTE_QUEUE_INDICES>();
  if (index && index->computeIndex >= engines) {
    return fail(UR_RESULT_ERROR_INVALID_QUEUE_PROPERTIES,
                "computeIndex is {}, and {} has {} compute engines", index->computeIndex,
                device.name(), engines);
  }
  queue = make<Queue>(context, device, flags);
  if (index) queue->engine_ = index->computeIndex;
  return {};
}

Status Queue::adopt(ur_native_handle_t handle, Context& context, Device* given,
                    const ur_queue_native_properties_t* properties, Ref<Queue>& queue) {
  UR_TRY_ASSIGN(void* native, ze::nativeFrom<void*>(handle));
  Device& device = given ? *given : context.devices()[0];
  UR_TRY(context.require(device));
  const auto* desc = findInChain<ur_queue_native_desc_t>(properties ? properties->pNext : nullptr,
                                                         UR_STRUCTURE_TYPE_QUEUE_NATIVE_DESC);
  Stream::Lent lent{.owned = ownsNative(properties)};
  if (desc && desc->pNativeData && *static_cast<const int32_t*>(desc->pNativeData) != 0) {
    lent.list = static_cast<ze_command_list_handle_t>(native);
  } else {
    lent.queue = static_cast<ze_command_queue_handle_t>(native);
  }
  queue = make<Queue>(context, device, flagsForAdopted(properties));
  queue->adoptStream(std::make_shared<Stream>(context, device, lent), !lent.owned);
  return {};
}

Status Queue::exportNative(ur_queue_native_desc_t* desc, ur_native_handle_t& handle) {
  Stream* own = streamOfNativeCommand();
  UR_TRY_ASSIGN(Stream * stream, own ? Result(own) : expose());
  int32_t isList = 0;
  UR_TRY(stream->expose(!own, isList, handle));
  if (desc && desc->pNativeData) *static_cast<int32_t*>(desc->pNativeData) = isList;
  return {};
}

ze::ListKind Queue::listKind() const {
  const Device::Facts& facts = device().facts();
  return {device().native(), facts.computing.ordinal, facts.slice.value_or(engine_),
          device().platform().abilities().inOrderLists ? ze::newer::kInOrderQueue : 0,
          flags() & UR_QUEUE_FLAG_PRIORITY_HIGH  ? ZE_COMMAND_QUEUE_PRIORITY_PRIORITY_HIGH
          : flags() & UR_QUEUE_FLAG_PRIORITY_LOW ? ZE_COMMAND_QUEUE_PRIORITY_PRIORITY_LOW
                                                 : ZE_COMMAND_QUEUE_PRIORITY_NORMAL};
}

bool Queue::canFill(const Fill& fill) const {
  const size_t width = shortestPeriod(fill.pattern).size();
  const size_t origin = fill.to.buffer ? fill.to.buffer->layout().origin : 0;
  return std::has_single_bit(width) && width <= device().facts().computing.widestFill &&
         (origin + fill.to.offset) % width == 0;
}

Status Queue::runOnHost(std::unique_ptr<HostTask> task, Submission& submission) {
  UR_TRY_ASSIGN(const Gate gate, Event::makeGate(context(), submission.command));
  return HostTask::runBehind(
      std::move(task), *this, gate.event, [open = gate.open] { open(false); }, submission);
}

Status Queue::launch(const Launch& launch, Submission& submission) {
  return submitOften(submission, [&](Step& step) { return launch.kernel->launchIn(step, launch); });
}

Status Queue::prefetch(const Prefetch& prefetch, Submission& submission) {
  UR_TRY_ASSIGN(const bool taken,
                takesHints("urEnqueueUSMPrefetch", prefetch.memory, prefetch.bytes));
  if (!taken) return marker(submission);
  return submit(submission, [&](Step& step) {
    return step.appendBare([&](ze_command_list_handle_t list) {
      return ZE_CALL(zeCommandListAppendMemoryPrefetch, list, prefetch.memory, prefetch.bytes);
    });
  });
}

Status Queue::advise(const Advice& given, Submission& submission) {
  UR_TRY_ASSIGN(const bool taken, takesHints("urEnqueueUSMAdvise", given.memory, given.bytes));
  if (!taken) return marker(submission);
  ur_usm_advice_flags_t rest = given.advice;
  for (const auto& [ours, native] : kAdvice) rest &= ~ours;
  if (rest != 0) {
    UR_LOG(adapterLog, Warning, "urEnqueueUSMAdvise ignored {}: Level Zero has no such advice",
           namesOf<ur_usm_advice_flag_t>(rest));
  }
  const auto append = [&](ze_command_list_handle_t list) {
    for (const auto& [ours, native] : kAdvice) {
      if (given.advice & ours)
        UR_TRY(ZE_CALL(zeCommandListAppendMemAdvise, list, device().native(), given.memory,
                       given.bytes, native));
    }
    return Status();
  };
  // It has no wait list, so it follows all earlier commands.
  return submit(submission, [&](Step& step) { return step.appendBare(append); },
                {.followsEarlier = true});
}

}  // namespace urchin
