// Singletons that are never destroyed.
#pragma once

namespace urchin {

/// The one `T` of this library, made on first use. It is never destroyed, because the SYCL runtime
/// still calls in after static destructors have run.
template <class T>
T& forever() {
  static T& instance = *new T();
  return instance;
}

}  // namespace urchin
