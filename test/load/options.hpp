// The load tests' settings are variables, because those pass through CTest.
#pragma once

#include <unistd.h>

#include <cstdlib>
#include <string>

namespace load {

inline unsigned long setting(const char* name, unsigned long fallback) {
  const char* text = std::getenv(name);
  return text ? std::stoul(text) : fallback;
}

inline bool fullSoak() { return setting("SOAK_FULL", 0) != 0; }

// Turns a hang into a failure, however long the whole run is. Renew it as the work goes on.
struct Watchdog {
  Watchdog() { renew(); }
  Watchdog(const Watchdog&) = delete;
  ~Watchdog() { alarm(0); }
  static void renew() { alarm(120); }
};

}  // namespace load
