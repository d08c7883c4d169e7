#include "core/object/last_error.hpp"

#include <pthread.h>

#include <memory>

namespace urchin {

LastError& lastErrorOfThread() {
  static const pthread_key_t key = [] {
    pthread_key_t made{};
    if (pthread_key_create(&made, [](void* error) { delete static_cast<LastError*>(error); }) != 0)
      throw std::bad_alloc();
    return made;
  }();
  if (void* error = pthread_getspecific(key)) return *static_cast<LastError*>(error);
  auto error = std::make_unique<LastError>();
  if (pthread_setspecific(key, error.get()) != 0) throw std::bad_alloc();
  return *error.release();
}

}  // namespace urchin
