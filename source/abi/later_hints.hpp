// The prefetch calls of release 2026.0 and later, which have a direction.
#pragma once

#include "core/backend.hpp"

namespace urchin::abi {

template <class Target, class Tail>
Status prefetchEitherWay(Target& target, const void* memory, size_t size,
                         ur_usm_migration_flags_t flags, Tail& tail) {
  if (!(flags & UR_USM_MIGRATION_FLAG_DEVICE_TO_HOST))
    return enqueueUSMPrefetch(target, memory, size, flags, tail);
  UR_LOG(adapterLog, Perf,
         "a prefetch to the host was ignored; memory moves when the host uses it");
  // An empty copy keeps the command's dependencies and its event.
  return enqueue(target, Copy{memory, memory, 0}, tail);
}

}  // namespace urchin::abi
