// Prefetches and advice, which apply only to managed memory.
#include "core/streams/submit.hpp"

namespace urchin {
namespace {

struct KnownAdvice {
  ur_usm_advice_flags_t ours;
  CUmem_advise native;
  bool targetsHost = false;
};

// DEFAULT clears all advice, so its rows must come before those of any flag that is given with it.
#define ROW(ours, native, ...) \
  KnownAdvice { UR_USM_ADVICE_FLAG_##ours, CU_MEM_ADVISE_##native, __VA_ARGS__ }
constexpr KnownAdvice kAdvice[] = {
    ROW(DEFAULT, UNSET_READ_MOSTLY),
    ROW(DEFAULT, UNSET_PREFERRED_LOCATION),
    ROW(DEFAULT, UNSET_ACCESSED_BY),
    ROW(DEFAULT, UNSET_ACCESSED_BY, true),
    ROW(SET_READ_MOSTLY, SET_READ_MOSTLY),
    ROW(CLEAR_READ_MOSTLY, UNSET_READ_MOSTLY),
    ROW(SET_PREFERRED_LOCATION, SET_PREFERRED_LOCATION),
    ROW(CLEAR_PREFERRED_LOCATION, UNSET_PREFERRED_LOCATION),
    ROW(SET_ACCESSED_BY_DEVICE, SET_ACCESSED_BY),
    ROW(CLEAR_ACCESSED_BY_DEVICE, UNSET_ACCESSED_BY),
    ROW(SET_PREFERRED_LOCATION_HOST, SET_PREFERRED_LOCATION, true),
    ROW(CLEAR_PREFERRED_LOCATION_HOST, UNSET_PREFERRED_LOCATION, true),
    ROW(SET_ACCESSED_BY_HOST, SET_ACCESSED_BY, true),
    ROW(CLEAR_ACCESSED_BY_HOST, UNSET_ACCESSED_BY, true),
};
#undef ROW

}  // namespace

void Context::dropAdvice(const void* memory, size_t size) const noexcept {
  const cu::RelaxedCaptureMode relaxedCaptureMode;
  for (Device* device : devices()) {
    if (!device->hasPrimaryContext() || device->quirks().ignoreSharedUsmHints) continue;
    cu::runCleanup(*device, [&] {
      for (const KnownAdvice& row : kAdvice) {
        if (row.ours != UR_USM_ADVICE_FLAG_DEFAULT) continue;
        UR_TRY(CU_CALL(cuMemAdvise, addressOf(memory), size, row.native,
                       row.targetsHost ? CU_DEVICE_CPU : device->native()));
      }
      return Status();
    });
  }
}

Result<bool> Queue::checkHintOrWarn(const char* function, const void* memory, size_t bytes) {
  UR_TRY_ASSIGN(const bool applies, checkHintRange(function, memory, bytes));
  if (!applies || !device().quirks().ignoreSharedUsmHints) return applies;
  UR_LOG(adapterLog, Warning, "{} was ignored: {} lacks concurrent managed access", function,
         device().name());
  return false;
}

Status Queue::prefetch(const Prefetch& prefetch, Submission& submission) {
  UR_TRY_ASSIGN(const bool applies,
                checkHintOrWarn("urEnqueueUSMPrefetch", prefetch.memory, prefetch.bytes));
  if (!applies) return marker(submission);
  return submit(submission, [&](CommandEncoder& encoder) {
    return CU_CALL(cuMemPrefetchAsync, addressOf(prefetch.memory), prefetch.bytes,
                   device().native(), encoder.native());
  });
}

Status Queue::advise(const Advice& given, Submission& submission) {
  UR_TRY_ASSIGN(const bool applies,
                checkHintOrWarn("urEnqueueUSMAdvise", given.memory, given.bytes));
  if (!applies) return marker(submission);
  ur_usm_advice_flags_t unsupportedFlags = given.advice;
  {
    CU_ENTER(device());
    context().usm().noteAdvice(given.memory);
    for (const KnownAdvice& row : kAdvice) {
      if (!(given.advice & row.ours)) continue;
      unsupportedFlags &= ~row.ours;
      UR_TRY(CU_CALL(cuMemAdvise, addressOf(given.memory), given.bytes, row.native,
                     row.targetsHost ? CU_DEVICE_CPU : device().native()));
    }
  }
  if (unsupportedFlags != 0) {
    UR_LOG(adapterLog, Warning, "urEnqueueUSMAdvise ignored {}: CUDA has no such advice",
           namesOf<ur_usm_advice_flag_t>(unsupportedFlags));
  }
  return marker(submission);
}

}  // namespace urchin
