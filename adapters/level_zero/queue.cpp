#include <bit>

#include "core/queue/host_task.hpp"
#include "core/streams/submit.hpp"

namespace urchin {

Status Queue::createNative(Context& context, Device& device, ur_queue_flags_t flags,
                           const ur_queue_properties_t* properties, Ref<Queue>& queue) {
  UR_TRY(checkFlags(flags));
  const auto* index = findInChain<ur_queue_index_properties_t>(
      properties ? properties->pNext : nullptr, UR_STRUCTURE_TYPE_QUEUE_INDEX_PROPERTIES);
  const uint32_t engines = device.get<UR_DEVICE_INFO_MAX_COMPUTE_QUEUE_INDICES>();
  if (index && index->computeIndex >= engines) {
    return fail(UR_RESULT_ERROR_INVALID_QUEUE_PROPERTIES,
                "computeIndex is {}, and {} has {} compute engines", index->computeIndex,
                device.name(), engines);
  }
  queue = make<Queue>(context, device, flags);
  if (index) queue->computeIndex_ = index->computeIndex;
  return {};
}

Status Queue::adopt(ur_native_handle_t handle, Context& context, Device* given,
                    const ur_queue_native_properties_t* properties, Ref<Queue>& queue) {
  UR_TRY_ASSIGN(void* native, ze::nativeFrom<void*>(handle));
  Device& device = given ? *given : context.devices()[0];
  UR_TRY(context.require(device));
  const auto* desc = findInChain<ur_queue_native_desc_t>(properties ? properties->pNext : nullptr,
                                                         UR_STRUCTURE_TYPE_QUEUE_NATIVE_DESC);
  Stream::ImportedQueue imported{.owned = ownsNative(properties)};
  if (desc && desc->pNativeData && *static_cast<const int32_t*>(desc->pNativeData) != 0) {
    imported.list = static_cast<ze_command_list_handle_t>(native);
  } else {
    imported.queue = static_cast<ze_command_queue_handle_t>(native);
  }
  queue = make<Queue>(context, device, flagsForAdopted(properties));
  queue->isAdopted_ = true;
  queue->adoptStream(std::make_shared<Stream>(context, device, imported), !imported.owned);
  return {};
}

Status Queue::exportNative(ur_queue_native_desc_t* desc, ur_native_handle_t& handle) {
  Stream* nativeCommandStream = streamOfNativeCommand();
  UR_TRY_ASSIGN(Stream * stream, nativeCommandStream ? Result(nativeCommandStream) : expose());
  int32_t isList = 0;
  UR_TRY(stream->exportNative(!nativeCommandStream, isList, handle));
  if (desc && desc->pNativeData) *static_cast<int32_t*>(desc->pNativeData) = isList;
  return {};
}

ze::ListKind Queue::listKind() const {
  const Device::Facts& facts = device().facts();
  const Platform::Abilities& abilities = device().platform().abilities();
  // On a GPU that signals before it flushes, a timed counter-based event cannot be polled without
  // blocking.
  const bool usesCounters =
      context().usesCounterEvents(device()) &&
      !(facts.quirks.signalsBeforeFlush && flags() & UR_QUEUE_FLAG_PROFILING_ENABLE);
  const bool isInOrder =
      abilities.inOrderLists && (!facts.quirks.inOrderListsNeedCounterEvents || usesCounters);
  return {device().native(),
          facts.computeEngines.ordinal,
          facts.computeSlice.value_or(computeIndex_),
          isInOrder ? ze::newer::kInOrderQueue : 0,
          flags() & UR_QUEUE_FLAG_PRIORITY_HIGH  ? ZE_COMMAND_QUEUE_PRIORITY_PRIORITY_HIGH
          : flags() & UR_QUEUE_FLAG_PRIORITY_LOW ? ZE_COMMAND_QUEUE_PRIORITY_PRIORITY_LOW
                                                 : ZE_COMMAND_QUEUE_PRIORITY_NORMAL,
          isInOrder && abilities.offloadsCopies && facts.quirks.preferCopyOffload &&
              !device().platform().hasSharedUsm()};
}

Status Queue::flush() {
  if (!device().quirks().signalsBeforeFlush) return {};
  return lanes().forEachBusy([](Stream& stream) {
    const MarkPtr latest = stream.latestMark();
    return latest ? latest->requestFlush() : Status();
  });
}

bool Queue::canFill(const Fill& fill) const {
  const size_t width = shortestPeriod(fill.pattern).size();
  const size_t origin = fill.to.buffer ? fill.to.buffer->layout().origin : 0;
  return std::has_single_bit(width) &&
         width <= device().facts().computeEngines.maxFillPatternSize &&
         (origin + fill.to.offset) % width == 0;
}

[[gnu::always_inline]] inline Status Queue::copyFast(Lane& lane, const Copy& copy) {
  Stream& stream = *lane.stream;
  if (const auto lock = stream.lock(); ze_command_list_handle_t list = stream.fastPathList())
      [[likely]] {
    const auto guard = stream.guardCopy();
    UR_TRY(ZE_CALL(zeCommandListAppendMemoryCopy, list, copy.to.pointer(), copy.from.pointer(),
                   copy.bytes, nullptr, 0, nullptr));
    stream.noteFastAppend();
    return {};
  }
  return copyWithEncoder(stream, copy);
}

[[gnu::noinline]] Status Queue::copyWithEncoder(Stream& stream, const Copy& copy) {
  CommandEncoder encoder(*this);
  encoder.enter(stream);
  return encoder.copy(copy.to.offset, copy.from.offset, copy.bytes);
}

Status Queue::copy(const Copy& copy, Submission& submission) {
  Lane* lane = fastPathLane(submission);
  if (!lane || copy.to.buffer || copy.from.buffer || !lane->stream->isDirectCopy(copy.bytes))
    return StreamQueue::copy(copy, submission);
  return submitOnFastPath(*lane, submission,
                          [&]() __attribute__((always_inline)) { return copyFast(*lane, copy); });
}

Status Queue::launch(const Launch& launch, Submission& submission) {
  return submitWithFastPath(submission, [&](CommandEncoder& encoder) {
    return launch.kernel->launchIn(encoder, launch);
  });
}

Result<bool> Queue::checkHint(const Prefetch& prefetch) {
  return checkHintRange("urEnqueueUSMPrefetch", prefetch.memory, prefetch.bytes);
}

Result<bool> Queue::checkHint(const Advice& advice) {
  UR_TRY_ASSIGN(const bool applies,
                checkHintRange("urEnqueueUSMAdvise", advice.memory, advice.bytes));
  if (const ur_usm_advice_flags_t rest = advice.advice & ~CommandEncoder::supportedAdvice();
      applies && rest != 0) {
    UR_LOG(adapterLog, Warning, "urEnqueueUSMAdvise ignored {}: Level Zero has no such advice",
           namesOf<ur_usm_advice_flag_t>(rest));
  }
  return applies;
}

Status Queue::prefetch(const Prefetch& prefetch, Submission& submission) {
  UR_TRY_ASSIGN(const bool applies, checkHint(prefetch));
  if (!applies) return marker(submission);
  return submit(submission, [&](CommandEncoder& encoder) { return encoder.prefetch(prefetch); });
}

Status Queue::advise(const Advice& advice, Submission& submission) {
  UR_TRY_ASSIGN(const bool applies, checkHint(advice));
  if (!applies) return marker(submission);
  // urEnqueueUSMAdvise has no wait list, so the advice follows all earlier commands.
  return submit(submission, [&](CommandEncoder& encoder) { return encoder.advise(advice); },
                {.followsEarlier = true});
}

}  // namespace urchin
